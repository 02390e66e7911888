// Changes how a page's code is spelled, and not what it does.
import { transformSync } from 'esbuild';
import { parse, type DefaultTreeAdapterTypes as Html } from 'parse5';

const PADDING_BYTES = 1024 * 1024;

interface Span {
  start: number;
  end: number;
  code: string;
}

/** Minifies the inline scripts and handlers. */
export function minify(html: string): string {
  const elements = elementsOf(parse(html, { sourceCodeLocationInfo: true }));
  const canMangleGlobals = elements.filter(isScript).length === 1 && !mayReachGlobals(html);
  const scripts = inlineScripts(elements).map((script) => ({
    ...script,
    code: script.isModule
      ? minifyCode(script.code, 'esm')
      : minifyCode(canMangleGlobals ? `(() => {${script.code}\n})()` : script.code),
  }));
  const handlers = elements.flatMap(({ attrs, sourceCodeLocation }) =>
    attrs.flatMap(({ name, value }) => {
      const place = name.startsWith('on') && sourceCodeLocation?.attrs?.[name];
      if (!place) return [];
      const escaped = minifyCode(value).replaceAll('&', '&amp;').replaceAll('"', '&quot;');
      return [{ start: place.startOffset, end: place.endOffset, code: `${name}="${escaped}"` }];
    }),
  );
  return replace(html, [...scripts, ...handlers]);
}

/** Puts 1 MB of code that never runs at the head of the longest inline script, or in a new one if there is none. */
export function pad(html: string): string {
  const scripts = inlineScripts(elementsOf(parse(html, { sourceCodeLocationInfo: true })));
  const [longest] = scripts.toSorted((a, b) => b.code.length - a.code.length);
  if (!longest) return `${html}<script>${unusedCode()}</script>`;
  // "use strict" only counts while it comes first.
  const directive = /^(?:\s|\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)*(['"])use strict\1/.test(longest.code)
    ? '"use strict";'
    : '';
  return replace(html, [{ ...longest, code: directive + unusedCode() + longest.code }]);
}

function unusedCode(): string {
  let body = '';
  for (let n = 0; body.length < PADDING_BYTES; n++)
    body += `function f${n}(a,b){if(a.kind==="k${n}")return b.map(c=>c*${n});for(const c of b)a.total+=f${n >> 1}(c,b);return a}\n`;
  return `void function(){${body}};\n`;
}

/** Whether markup, or code in a string, could name one of the script's globals. In doubt it says yes. */
function mayReachGlobals(html: string): boolean {
  const byText =
    /[\s"'`]on[a-z]+\s*=|["'`]on[a-z]+["'`]|javascript:|\b(eval|Function)\(|set(Timeout|Interval)\(\s*["'`]|\b(window|globalThis|self)\[/;
  const properties = [...html.matchAll(/\b(?:window|globalThis|self)\.(\w+)/g)].map(([, name]) => name);
  return byText.test(html) || properties.some((name) => new RegExp(`\\b(function|var)\\s+${name}\\b`).test(html));
}

function minifyCode(code: string, format?: 'esm'): string {
  try {
    return transformSync(code, { minify: true, charset: 'utf8', format }).code.trimEnd();
  } catch (error) {
    // A syntax error may be the very fault that the page is labelled with.
    if (error instanceof Error && 'errors' in error) return code;
    throw error;
  }
}

function elementsOf(node: Html.Node): Html.Element[] {
  const children = 'content' in node ? node.content.childNodes : 'childNodes' in node ? node.childNodes : [];
  return [...('attrs' in node ? [node] : []), ...children.flatMap(elementsOf)];
}

const typeOf = ({ attrs }: Html.Element): string => attrs.find(({ name }) => name === 'type')?.value ?? '';
const isScript = (element: Html.Element): boolean =>
  element.tagName === 'script' && /^(module|\w+\/javascript|)$/i.test(typeOf(element));

function inlineScripts(elements: Html.Element[]): (Span & { isModule: boolean })[] {
  return elements.filter(isScript).flatMap((script) => {
    const [text] = script.childNodes;
    if (!text?.sourceCodeLocation || !('value' in text)) return [];
    const { startOffset: start, endOffset: end } = text.sourceCodeLocation;
    return [{ start, end, code: text.value, isModule: typeOf(script) === 'module' }];
  });
}

function replace(html: string, spans: Span[]): string {
  return spans
    .toSorted((a, b) => b.start - a.start)
    .reduce((text, { start, end, code }) => text.slice(0, start) + code + text.slice(end), html);
}

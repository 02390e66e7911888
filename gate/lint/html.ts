import { say } from '../../language/say.js';
import { readCss } from './css.js';
import { fault, type Place } from './fault.js';
import { attribute, parseMarkup, textOf, type Element } from './markup.js';
import { readImportMap, readScript } from './script.js';
import type { Reading, Reference } from './source.js';

const ADDRESSES: Record<string, Record<string, Reference['kind']>> = {
  a: { href: 'optional' },
  audio: { src: 'asset' },
  embed: { src: 'asset' },
  iframe: { src: 'page' },
  image: { href: 'asset' },
  img: { src: 'asset', srcset: 'asset' },
  input: { src: 'asset' },
  object: { data: 'asset' },
  source: { src: 'asset', srcset: 'asset' },
  track: { src: 'asset' },
  use: { href: 'asset' },
  video: { src: 'asset', poster: 'asset' },
};

const LINKS: Record<string, Reference['kind']> = {
  stylesheet: 'style',
  modulepreload: 'module',
  preload: 'asset',
  icon: 'optional',
  manifest: 'optional',
};

/** Not every attribute that starts with "on" is a handler: "once" and "online" are anyone's to use. */
const HANDLER =
  /^on(abort|animation\w+|aux\w+|before\w+|blur|cancel|canplay\w*|change|click|close|contextmenu|copy|cut|dblclick|drag\w*|drop|ended|error|focus\w*|hashchange|input|invalid|key\w+|load\w*|message|mouse\w+|paste|pause|play\w*|pointer\w+|popstate|reset|resize|scroll\w*|select\w*|submit|timeupdate|toggle|touch\w+|transition\w+|unload|wheel)$/;

export function readHtml(html: string, file: string, { isEntry }: { isEntry: boolean }): Reading {
  const { elements, findings } = parseMarkup(html, file);
  const isViewport = (element: Element) =>
    element.tagName === 'meta' && attribute(element, 'name')?.trim().toLowerCase() === 'viewport';
  if (isEntry && elements.length > 0 && !elements.some(isViewport)) {
    const message = say.lint.noViewport;
    findings.push(fault('viewport', message, { file, line: 1 }));
  }
  const base = elements.flatMap((element) => (element.tagName === 'base' && attribute(element, 'href')) || [])[0];
  const readings = elements.flatMap((element) => [readContent(element, file), ...readAttributes(element, file)]);
  return {
    findings: [...findings, ...readings.flatMap((reading) => reading.findings)],
    references: readings.flatMap((reading) => reading.references).map((reference) => ({ ...reference, base })),
  };
}

function readContent(element: Element, file: string): Reading {
  const location = element.sourceCodeLocation;
  const tag = { file, line: location?.startLine };
  const content = { file, line: location?.startTag?.endLine };
  if (element.tagName === 'style') return readCss(textOf(element), content);
  if (element.tagName === 'link') {
    const relations = (attribute(element, 'rel') ?? '').toLowerCase().split(/\s+/);
    const [, kind] = Object.entries(LINKS).find(([relation]) => relations.includes(relation)) ?? [];
    return refersTo(kind ? [attribute(element, 'href') ?? ''] : [], kind ?? 'optional', tag);
  }
  if (element.tagName !== 'script') return refersTo([], 'optional', tag);

  const type = (attribute(element, 'type') ?? '').trim().toLowerCase();
  if (type === 'importmap') return readImportMap(textOf(element), content);
  const kind =
    type === 'module' ? 'module' : /^((text|application)\/(x-)?(java|ecma)script)?$/.test(type) ? 'script' : undefined;
  const source = attribute(element, 'src') ?? attribute(element, 'href');
  // Any other type is data: JSON, a shader, a template.
  if (!kind) return refersTo([source ?? ''], 'asset', tag);
  return source === undefined ? readScript(textOf(element), kind, content) : refersTo([source], kind, tag);
}

function readAttributes(element: Element, file: string): Reading[] {
  const addresses = new Map(
    Object.entries(Object.hasOwn(ADDRESSES, element.tagName) ? (ADDRESSES[element.tagName] ?? {}) : {}),
  );
  return element.attrs.flatMap(({ name, value }) => {
    const location = element.sourceCodeLocation;
    const place = { file, line: location?.attrs?.[name]?.startLine ?? location?.startLine };
    if (HANDLER.test(name)) return readScript(value, 'handler', place);
    if (name === 'style') return readCss(value, place);
    const kind = addresses.get(name);
    return kind ? refersTo(name === 'srcset' ? candidatesOf(value) : [value], kind, place) : [];
  });
}

/** An address in a srcset may hold commas, as a data URL does, but no space. */
function candidatesOf(srcset: string): string[] {
  return [...srcset.matchAll(/([^\s,](?:\S*[^\s,])?)(?:,|\s[^,]*|$)/g)].map(([, url = '']) => url);
}

function refersTo(urls: string[], kind: Reference['kind'], place: Place): Reading {
  return {
    findings: [],
    references: urls.filter((url) => url.trim()).map((url) => ({ url: url.trim(), kind, ...place })),
  };
}

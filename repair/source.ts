// What a page's files say, without running them.
import { tokenizer } from 'acorn';
import { decodeText, oneLine } from '../config/text.js';
import { attribute, parseMarkup, textOf, type Element } from '../gate/lint/markup.js';
import type { PageFiles } from '../gate/lint/page.js';

const CONTROLS = /^(button|input|select|textarea|canvas|summary)$/;

export interface Source {
  /** Script files, inline scripts and inline handlers. */
  scripts: string[];
  /** Markup, styles and scripts in one. */
  text: string;
  /** The controls that the HTML writes out. */
  controls: { tag: string; id?: string; name: string }[];
  /** The words of each text, attribute and string. What is commented out is not among them. */
  phrases: string[];
}

export function readSource(files: PageFiles): Source {
  const contents = (pattern: RegExp) =>
    [...files].flatMap(([file, bytes]) => (pattern.test(file) ? decodeText(bytes) : []));
  const elements = contents(/\.html?$/i).flatMap((html) => parseMarkup(html, 'index.html').elements);
  const controls = elements
    .filter((element) => CONTROLS.test(element.tagName) && attribute(element, 'type') !== 'hidden')
    .map((element) => ({ tag: element.tagName, id: attribute(element, 'id'), name: nameOf(element) }));
  const scripts = [...contents(/\.m?js$/i), ...elements.flatMap(scriptsOf)];
  const written = [
    ...elements.filter(({ tagName }) => !/^(script|style)$/.test(tagName)).flatMap(textsOf),
    ...[...scripts, ...contents(/\.json$/i)]
      .flatMap(tokensOf)
      .flatMap(({ string }) => string?.split(/<[^>]*>?|>/) ?? []),
  ];
  const phrases = [...new Set(written.map(wordsOf))].filter(Boolean);
  return { scripts, text: contents(/\.(html?|css|m?js)$/i).join('\n'), controls, phrases };
}

/** Letters and symbols only: the same for "Score: 3" and `Score: ${n}`. */
export function wordsOf(text: string): string {
  return (text.match(/[\p{L}\p{M}]+|\p{So}/gu) ?? []).join(' ');
}

/** Whether `words`, as `wordsOf` gives them, stand in `others`. */
export function standsIn(words: string, others: string): boolean {
  return words !== '' && ` ${others} `.includes(` ${words} `);
}

function textsOf({ childNodes, attrs }: Element): string[] {
  const said = attrs.filter(({ name }) => !/^(on|id$|class$|style$)/.test(name));
  return [...childNodes, ...said].flatMap((node) => ('value' in node ? node.value : []));
}

/** A script that cannot be read is one long string. */
export function tokensOf(script: string): { text: string; string?: string }[] {
  try {
    return [...tokenizer(script, { ecmaVersion: 'latest' })].map((token) => ({
      text: script.slice(token.start, token.end),
      string: /^(string|template)$/.test(token.type.label) ? String(Reflect.get(token, 'value')) : undefined,
    }));
  } catch {
    return [{ text: script, string: script }];
  }
}

function nameOf(element: Element): string {
  const within = (one: Element): string =>
    one.childNodes.map((node) => ('value' in node ? node.value : 'tagName' in node ? within(node) : '')).join('');
  const isLabelledWithin = element.tagName === 'button' || element.tagName === 'summary';
  return oneLine(attribute(element, 'aria-label') ?? (isLabelledWithin ? within(element) : ''));
}

function scriptsOf(element: Element): string[] {
  const handlers = element.attrs
    .filter(({ name }) => name.startsWith('on'))
    // A handler on the body is the window's.
    .map(({ name, value }) => (element.tagName === 'body' ? `window.${name} = function () {${value}\n}` : value));
  return element.tagName === 'script' ? [textOf(element), ...handlers] : handlers;
}

// What a page's files say, without running them.
import { decodeText, oneLine } from '../../config/text.js';
import { attribute, parseMarkup, textOf, type Element } from '../lint/markup.js';
import type { PageFiles } from '../lint/page.js';
import { maskNumbers } from '../record/text.js';

const CONTROLS = /^(button|input|select|textarea|canvas|summary)$/;

export interface Source {
  /** Script files, inline scripts and inline handlers. */
  scripts: string[];
  /** The controls that the HTML writes out. */
  controls: { tag: string; id?: string; name: string }[];
  /** Whether a name or a text is written in a file, as opposed to typed in or worked out. */
  spells(text: string): boolean;
}

export function readSource(files: PageFiles): Source {
  const named = (pattern: RegExp) =>
    [...files].flatMap(([path, bytes]) => (pattern.test(path) ? decodeText(bytes) : []));
  const pages = named(/\.html?$/i);
  const elements = pages.flatMap((html) => parseMarkup(html, '').elements);
  const controls = elements
    .filter((element) => CONTROLS.test(element.tagName) && attribute(element, 'type') !== 'hidden')
    .map((element) => ({ tag: element.tagName, id: attribute(element, 'id'), name: nameOf(element) }));
  const scripts = [...named(/\.m?js$/i), ...elements.flatMap(scriptsOf)];
  const attributes = elements.flatMap(({ attrs }) => attrs.map(({ value }) => value));
  // From the parsed markup, so that what is commented out counts as gone.
  const written = [
    ...elements.filter(({ tagName }) => tagName !== 'style').map(textOf),
    ...controls.map(({ name }) => name),
  ];
  const words = ` ${wordsOf([...written, ...attributes, ...named(/\.(m?js|json)$/i)].join('\n'))} `;
  return { scripts, controls, spells: (text) => wordsOf(text) !== '' && words.includes(` ${wordsOf(text)} `) };
}

/** Letters and symbols only: the same for "Score: 3", "Score: #" and `Score: ${n}`. */
function wordsOf(text: string): string {
  return (
    maskNumbers(text)
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\p{So}/gu) ?? []
  ).join(' ');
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

// What a page's files say, without running them.
import { decodeText, oneLine } from '../config/text.js';
import { attribute, parseMarkup, textOf, type Element } from '../gate/lint/markup.js';
import type { PageFiles } from '../gate/lint/page.js';
import { maskNumbers } from '../gate/record/text.js';

const CONTROLS = /^(button|input|select|textarea|canvas|summary)$/;

export interface Source {
  /** Script files, inline scripts and inline handlers. */
  scripts: string[];
  /** Script files and inline scripts, with the line on which each begins. */
  placed: { file: string; line: number; code: string }[];
  /** Markup, styles and scripts in one. */
  text: string;
  /** Two explorations of it may meet different texts. */
  hasChance: boolean;
  /** The controls that the HTML writes out. */
  controls: { tag: string; id?: string; name: string }[];
  /** Whether a name or a text is written in a file, as opposed to typed in or worked out. */
  spells(text: string): boolean;
  isInMarkup(text: string): boolean;
  /** The texts that the HTML writes inside the element with this id. */
  textsWithin(id: string): string[];
}

export function readSource(files: PageFiles): Source {
  const named = (pattern: RegExp) =>
    [...files].flatMap(([file, bytes]) => (pattern.test(file) ? { file, line: 1, code: decodeText(bytes) } : []));
  const contents = (pattern: RegExp) => named(pattern).map(({ code }) => code);
  const pages = named(/\.html?$/i).map(({ file, code }) => ({ file, ...parseMarkup(code, file) }));
  const elements = pages.flatMap((page) => page.elements);
  const inline = pages.flatMap(({ file, elements }) =>
    elements
      .filter(({ tagName }) => tagName === 'script')
      .map((script) => ({ file, line: script.sourceCodeLocation?.startTag?.endLine ?? 1, code: textOf(script) })),
  );
  const controls = elements
    .filter((element) => CONTROLS.test(element.tagName) && attribute(element, 'type') !== 'hidden')
    .map((element) => ({ tag: element.tagName, id: attribute(element, 'id'), name: nameOf(element) }));
  const scripts = [...contents(/\.m?js$/i), ...elements.flatMap(scriptsOf)];
  const attributes = elements.flatMap(({ attrs }) => attrs.map(({ value }) => value));
  // From the parsed markup, so that what is commented out counts as gone.
  const written = [
    ...elements.filter(({ tagName }) => tagName !== 'style').map(textOf),
    ...controls.map(({ name }) => name),
  ];
  return {
    scripts,
    placed: [...named(/\.m?js$/i), ...inline],
    text: contents(/\.(html?|css|m?js)$/i).join('\n'),
    hasChance: scripts.some((script) => /random|\bDate\b/i.test(script)),
    controls,
    spells: finderIn([...written, ...attributes, ...contents(/\.(m?js|json)$/i)]),
    isInMarkup: finderIn(elements.filter(isShown).map(textOf)),
    textsWithin: (id) => elements.filter((element) => attribute(element, 'id') === id).flatMap(textsUnder),
  };
}

function finderIn(texts: string[]): (text: string) => boolean {
  const words = ` ${wordsOf(texts.join('\n'))} `;
  return (text) => wordsOf(text) !== '' && words.includes(` ${wordsOf(text)} `);
}

function isShown({ tagName }: Element): boolean {
  return !/^(script|style|title|option|textarea)$/.test(tagName);
}

/** Without what an element that has an id holds by itself, since a script may write over that. */
function textsUnder(element: Element): string[] {
  const isFixed = attribute(element, 'id') === undefined || element.tagName === 'button';
  return element.childNodes.flatMap((node) => {
    if ('tagName' in node) return isShown(node) ? textsUnder(node) : [];
    return isFixed && 'value' in node && wordsOf(node.value) ? oneLine(node.value) : [];
  });
}

/** Letters and symbols only: the same for "Score: 3", "Score: #" and `Score: ${n}`. */
export function wordsOf(text: string): string {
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

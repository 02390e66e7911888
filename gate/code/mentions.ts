// Plain questions to the text of a page.
import { escapeRegExp } from '../record/text.js';
import type { Exploration } from '../record/trail.js';

const texts = new WeakMap<object, { size: number; text: string }>();

/** The documents and scripts as one text. An inline script is in it once. */
export function sourceTextOf({ documents, scripts }: Exploration): string {
  const size = documents.size + scripts.size;
  let known = texts.get(scripts);
  if (known?.size !== size) {
    const pages = [...documents.values()].join('\n').replaceAll('\r\n', '\n');
    known = { size, text: [pages, ...[...scripts.values()].filter((script) => !pages.includes(script))].join('\n') };
    texts.set(scripts, known);
  }
  return known.text;
}

export function scriptTextOf({ scripts }: Exploration): string {
  return [...scripts.values()].join('\n');
}

/** Whether the markup or the code ever gives an element this id or class. */
export function isEverGiven(name: string, exploration: Exploration): boolean {
  const giving = String.raw`(?:\bid|\bclass(?:Name)?|classList\.(?:add|toggle|replace)|['"](?:id|class)['"]\s*,)\s*[=:(+]?[^\n;>]*?`;
  return new RegExp(String.raw`${giving}(?<![\w-])${escapeRegExp(name)}(?![\w-])`).test(sourceTextOf(exploration));
}

/** Whether the code uses this word other than as the value of an attribute in markup. */
export function isHandled(word: string, exploration: Exploration): boolean {
  const { scripts, documents } = exploration;
  const markup = [...documents.values()].join();
  const isInline = (script: string): boolean => markup.includes(`="${script}"`);
  const own = [...scripts.values()].filter((script) => !isInline(script)).join('\n');
  const code = own.replace(/(?<!\[)\b(data-[\w-]+|onclick)=\\?("[^"]*"|'[^']*')/g, '');
  return new RegExp(String.raw`(['"\`])${escapeRegExp(word)}\1|[{,]\s*${escapeRegExp(word)}\s*[:(,}]`).test(code);
}

/** Whether this exact text stands anywhere but on the right of a comparison: as a string, a key or an element's text. */
export function isEverProduced(text: string, exploration: Exploration): boolean {
  const word = escapeRegExp(text);
  return new RegExp(`(?<![=!]=\\s*)(['"\`])${word}\\1|>\\s*${word}\\s*<|[=.]${word}\\b(?![!?])|\\b${word}\\s*:`).test(
    sourceTextOf(exploration),
  );
}

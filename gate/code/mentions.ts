// Plain questions to the text of a page.
import { escapeRegExp } from '../record/text.js';
import type { Exploration } from '../record/trail.js';

/** A page's texts only grow, so their number tells whether a joined one is still whole. */
type Texts = WeakMap<object, { size: number; text: string }>;
const [sourceTexts, scriptTexts]: [Texts, Texts] = [new WeakMap(), new WeakMap()];

/** The documents and scripts as one text. An inline script is in it once. */
export function sourceTextOf({ documents, scripts }: Exploration): string {
  return joined(sourceTexts, scripts, documents.size + scripts.size, () => {
    const pages = [...documents.values()].join('\n').replaceAll('\r\n', '\n');
    return [pages, ...[...scripts.values()].filter((script) => !pages.includes(script))];
  });
}

export function scriptTextOf({ scripts }: Pick<Exploration, 'scripts'>): string {
  return joined(scriptTexts, scripts, scripts.size, () => [...scripts.values()]);
}

function joined(cache: Texts, owner: object, size: number, partsOf: () => string[]): string {
  if (cache.get(owner)?.size !== size) cache.set(owner, { size, text: partsOf().join('\n') });
  return cache.get(owner)?.text ?? '';
}

/** Whether the markup or the code ever gives an element this id, class or name. */
export function isEverGiven(name: string, exploration: Exploration): boolean {
  const giving = String.raw`(?:\bid|\bname|\bclass(?:Name)?|classList\.(?:add|toggle|replace)|['"](?:id|class|name)['"]\s*,)\s*[=:(+]?[^\n;>]*?`;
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

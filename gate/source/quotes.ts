// A page about JavaScript shows the word "undefined" on purpose. Then it stands in the page's files, among its prose.
import { escapeRegExp } from '../record/text.js';
import { allSteps, type Exploration } from '../record/trail.js';
import type { BrokenText } from '../record/view.js';

const CONTEXT = 10;
/** How far from a quiz's answer its question or another answer may stand. */
const NEARBY = 200;

const known = new WeakMap<object, { size: number; source: string; answers: Map<string, boolean> }>();

export function isQuoted(broken: Pick<BrokenText, 'word' | 'text'>, exploration: Exploration): boolean {
  const { documents, scripts } = exploration;
  // A page's texts only grow, so their number tells whether a joined one is still whole.
  const size = documents.size + scripts.size;
  let page = known.get(scripts);
  if (page?.size !== size) {
    const source = [...documents.values(), ...scripts.values()].join('\n').replaceAll('\r\n', '\n');
    known.set(scripts, (page = { size, source, answers: new Map() }));
  }
  const answer =
    page.answers.get(broken.text) ??
    (standsInProse(broken, page.source) || standsAmongShown(broken, page.source, exploration));
  page.answers.set(broken.text, answer);
  return answer;
}

function standsInProse({ word, text }: Pick<BrokenText, 'word' | 'text'>, source: string): boolean {
  if (!source.includes(word)) return false;
  const at = text.indexOf(word);
  const before = /[\p{L}\d]+\s?$/u.exec(text.slice(0, at))?.[0] ?? '';
  const after = /^\s?[\p{L}\d]+/u.exec(text.slice(at + word.length))?.[0] ?? '';
  const isWith = (piece: string): boolean => new RegExp(`(?<![\\w.])${escapeRegExp(piece)}(?!\\w)`).test(source);
  if ((before && isWith(before + word) && !/^(return|typeof|is)\s?$/.test(before)) || (after && isWith(word + after)))
    return true;
  if (/\p{L}/u.test(text.replace(word, '')) && source.includes(text.replace(/^…|…$/g, ''))) return true;
  // A sample of code is known by the signs around the word, however its lines were broken or escaped.
  const around = bareOf(text.slice(0, at)).slice(-CONTEXT) + bareOf(text.slice(at)).slice(0, word.length + CONTEXT);
  return around.length >= word.length + CONTEXT && bareOf(source).includes(around);
}

/** The bare word, as a string or an element's text, near other text that showed. A library's own strings are not. */
function standsAmongShown({ word }: Pick<BrokenText, 'word'>, source: string, exploration: Exploration): boolean {
  const bare = escapeRegExp(word);
  const places = [
    ...source.matchAll(new RegExp(`(?<![=!]=\\s{0,3})(['"\`])${bare}\\1(?!\\s*[=!]=)|>\\s*${bare}\\s*<`, 'g')),
  ];
  if (places.length === 0) return false;
  const shown = [...new Set(allSteps(exploration).flatMap(({ texts }) => texts))].filter(
    (text) => text.length > 3 && text !== word,
  );
  return places.some(({ index }) => {
    const around = source.slice(Math.max(0, index - NEARBY), index + NEARBY);
    return shown.some((text) => new RegExp(`['"\`>]\\s*${escapeRegExp(text.slice(0, 40))}`).test(around));
  });
}

function bareOf(text: string): string {
  return text.replace(/\\n|&(lt|gt|amp|quot);|[\s\\<>&"]/g, '');
}

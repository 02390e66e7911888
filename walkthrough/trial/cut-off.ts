// Output that the user cannot read to its end: a box clips it, or code has shortened it.
import { literal } from '../../gate/evidence/spec-steps.js';
import { WAIT_FOR_CALM } from '../../gate/record/action.js';
import { excerpt } from '../../gate/record/text.js';
import { typedIn, type Exploration, type Trail } from '../../gate/record/trail.js';
import type { Fault } from './faults.js';
import { sightAfter } from './witness.js';

const STRING = /(["'`])((?:(?!\1)[^\\\n]|\\.){8,2000})\1/g;
const [HEAD, TAIL, SHORTEST_WHOLE, MOST_WHOLES] = [10, 12, 24, 2000];
const CLIPS = `(box) => {
  const { overflowX, overflowY } = getComputedStyle(box);
  const across = /hidden|clip/.test(overflowX) ? box.scrollWidth - box.clientWidth : 0;
  return Math.max(across, /hidden|clip/.test(overflowY) ? box.scrollHeight - box.clientHeight : 0);
}`;

const stringsByPage = new WeakMap<object, string[]>();

export function cutOffIn({ steps }: Trail, exploration: Exploration): Fault[] {
  const known = stringsOf(exploration);
  const byPage = new Map<string, ReturnType<typeof shortenedIn>>();
  return steps.flatMap((step, index): Fault[] => {
    const shared = { rule: 'cut-off', step: index, lingers: true, followUp: [WAIT_FOR_CALM], lasting: true };
    const { text: page, clipped } = sightAfter(step);
    const boxes = clipped.map(({ selector, text, matches }) => ({
      ...{ ...shared, id: selector, matches, isWeak: matches.length === 0 },
      message: `The box ${selector} hides a part of its text, with no way to scroll: "${excerpt(text, 60)}".`,
      assertion: {
        after: [
          `await expect(page.locator(${literal(selector)})).toContainText(/\\S/);`,
          `await page.waitForTimeout(500);`,
          ...`const hidden = await page.locator(${literal(selector)}).evaluate(${CLIPS});`.split('\n'),
          `expect(hidden, 'Pixels of text that are cut off').toBeLessThanOrEqual(2);`,
        ],
      },
    }));
    const found = byPage.get(page) ?? shortenedIn(page, [...typedIn(steps.slice(0, index + 1)), ...known]);
    byPage.set(page, found);
    const shortened = found.map(({ shown, whole }) => ({
      ...{ ...shared, id: whole.slice(0, 2 * HEAD), isWeak: true, kept: shown.length },
      message: `The page shows only the first ${shown.length} of ${whole.length} characters: "${excerpt(shown, 60)}".`,
      assertion: { after: [`await expect(page.locator('body')).toContainText(${literal(whole.slice(-TAIL))});`] },
    }));
    return [...boxes, ...shortened];
  });
}

/** A line of the page that stops within a text which the page was given whole. */
function shortenedIn(page: string, wholes: readonly string[]): { shown: string; whole: string }[] {
  return wholes.flatMap((whole) => {
    const at = whole.length < SHORTEST_WHOLE ? -1 : page.indexOf(whole.slice(0, HEAD));
    if (at < 0 || page.includes(whole.slice(-TAIL))) return [];
    const shown = (page.slice(at).split(/[\n\t]/)[0] ?? '').replace(/[\s.…"”]+$/, '');
    const isCut = whole.startsWith(shown) && shown.length < whole.length - 3;
    // A title may be the beginning of a description.
    return isCut && !wholes.includes(shown) ? [{ shown, whole }] : [];
  });
}

/** The prose in the page's scripts and in the data that it fetched. */
function stringsOf({ scripts, documents }: Exploration): string[] {
  let strings = stringsByPage.get(documents);
  if (strings) return strings;
  const sources = [...[...documents.values()].filter((text) => /^\s*[[{]/.test(text)), ...scripts.values()];
  const found = sources.flatMap((source) => [...source.matchAll(STRING)].map(([, , text = '']) => text));
  strings = [...new Set(found.filter((text) => !/[<>{}\\=]/.test(text)))].slice(0, MOST_WHOLES);
  stringsByPage.set(documents, strings);
  return strings;
}

// Output that the user cannot read to its end: a box clips it, or code has shortened it.
import { block, literal } from '../../gate/evidence/spec-file.js';
import { WAIT_FOR_CALM } from '../../gate/record/action.js';
import { excerpt } from '../../gate/record/text.js';
import { typedIn, type Exploration, type Trail } from '../../gate/record/trail.js';
import { LONGEST_TEXT } from '../../gate/record/view.js';
import type { Rule, Symptom } from '../../gate/rules/shared/rule.js';
import { say } from '../../language/say.js';
import { layoutAfter } from './driver.js';
import type { Fault } from './fault.js';

const STRING = /(["'`])((?:(?!\1)[^\\\n]|\\.){8,2000})\1/g;
const [HEAD, TAIL, SHORTEST_WHOLE, MOST_WHOLES] = [10, 12, 24, 2000];

const stringsByPage = new WeakMap<object, string[]>();

export const cutOff = {
  name: 'cut-off',
  level: 'error',
  rank: 220,
  docs: { when: 'a box clips a text, or code shortens it', example: '`note.slice(0, 40)`' },
  inspect: cutOffIn,
} satisfies Rule;

function cutOffIn({ steps }: Trail, exploration: Exploration): Fault[] {
  const known = stringsOf(exploration);
  const byPage = new Map<string, ReturnType<typeof shortenedIn>>();
  return steps.flatMap((step, index): Fault[] => {
    const shared = { rule: 'cut-off', step: index, lingers: true, followUp: [WAIT_FOR_CALM], lasting: true };
    const boxes = layoutAfter(step).clipped.map(({ selector, text, matches }) => ({
      ...{ ...shared, id: selector, matches, isWeak: matches.length === 0 },
      message: say.walkthrough.boxHidesText(selector, excerpt(text, 60)),
      symptom: clippedBy(selector),
    }));
    const { texts } = step.view;
    const page = texts.join('\n');
    const found = byPage.get(page) ?? shortenedIn(texts, [...typedIn(steps.slice(0, index + 1)), ...known]);
    byPage.set(page, found);
    const shortened = found.map(({ shown, whole }): Fault => ({
      ...{ ...shared, id: whole.slice(0, 2 * HEAD), isWeak: true, kept: shown.length },
      message: say.walkthrough.textTruncated(shown.length, whole.length, excerpt(shown, 60)),
      symptom: {
        kind: 'custom',
        after: [`await expect(page.locator('body')).toContainText(${literal(whole.slice(-TAIL))});`],
      },
    }));
    return [...boxes, ...shortened];
  });
}

function clippedBy(selector: string): Symptom {
  const box = `page.locator(${literal(selector)})`;
  const measure = [
    'const { overflowX, overflowY } = getComputedStyle(box);',
    'const across = /hidden|clip/.test(overflowX) ? box.scrollWidth - box.clientWidth : 0;',
    'return Math.max(across, /hidden|clip/.test(overflowY) ? box.scrollHeight - box.clientHeight : 0);',
  ];
  const after = [
    `await expect(${box}).toContainText(/\\S/);`,
    'await page.waitForTimeout(500);',
    ...block(`const hidden = await ${box}.evaluate((box) => {`, measure, '});'),
    `expect(hidden, 'Pixels of text that are cut off').toBeLessThanOrEqual(2);`,
  ];
  return { kind: 'custom', after };
}

/** A line of the page that stops within a text which the page was given whole. */
function shortenedIn(texts: readonly string[], wholes: readonly string[]): { shown: string; whole: string }[] {
  const page = texts.join('\n');
  // These end where the record does, and may go on on the page.
  const openEnded = texts.filter(({ length }) => length >= LONGEST_TEXT).join('\n');
  return wholes.flatMap((whole) => {
    const head = whole.slice(0, HEAD);
    const at = whole.length < SHORTEST_WHOLE ? -1 : page.indexOf(head);
    if (at < 0 || page.includes(whole.slice(-TAIL)) || openEnded.includes(head)) return [];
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

// What a step changed, told from two runs that differ in that step, and whether a user gets the good of it.
import { isUsable } from '../gate/record/controls.js';
import { maskNumbers, without } from '../gate/record/text.js';
import { isDeed } from '../gate/experiment/compare.js';
import { shortUrl, type Step } from '../gate/record/trail.js';
import type { Edit } from './edit.js';
import { textsAt } from './replay.js';
import { wordsOf } from './source.js';

/** So many new texts at once are a screen or a list, not a message. */
const SCREENFUL = 3;

/** Facts, each as its kind, a space and what it says. */
export interface Change {
  gained: string[];
  lost: string[];
}

export interface Effect {
  isReal: boolean;
  /** What came up that the repair made up: a message, a figure or a key in storage. Alone, it proves nothing. */
  tokens: string[];
  restyles: boolean;
}

export function factsAt(step: Step): string[] {
  const { view, notes, requests } = step;
  const deeds = notes.filter(isDeed).flatMap((note) => {
    if (note.kind === 'store') return `store ${note.key}`;
    if (note.kind === 'effect') return /^(focus|animation)$/.test(note.what) ? [] : `deed ${note.what}`;
    return note.kind === 'missing-device' ? `deed ${note.api}` : [];
  });
  return [
    ...textsAt(step).map((text) => `text ${text}`),
    ...view.values.map((value) => `value ${value}`),
    ...view.controls.filter(isUsable).map(({ name, kind }) => `control ${name || kind}`),
    ...requests.filter(({ type }) => /fetch|xhr/.test(type)).map(({ url }) => `deed ${shortUrl(url).slice(0, 200)}`),
    ...deeds,
    `order ${view.texts.join('\n')}`,
    `drawing ${view.drawing}`,
    `paint ${view.paint}`,
  ];
}

export function changeBetween(step: Step | undefined, other: Step | undefined): Change {
  const [mine, theirs] = step && other ? [factsAt(step), factsAt(other)] : [[], []];
  return { gained: without(mine, theirs), lost: without(theirs, mine) };
}

export function beyond({ gained, lost }: Change, other: Change): Change {
  return { gained: without(gained, other.gained), lost: without(lost, other.lost) };
}

/** `own` are the names of the control, and `screen` is what could be read before the step. */
export function weigh(change: Change, own: string[], screen: string[], edit: Edit): Effect {
  const of = (facts: string[], kind: string) =>
    facts.flatMap((fact) => (fact.startsWith(`${kind} `) ? fact.slice(kind.length + 1) : []));
  const [gained, lost] = [(kind: string) => of(change.gained, kind), (kind: string) => of(change.lost, kind)];
  const isOld = (text: string) => !edit.isNewWording(text);
  const isPagesOwn = (text: string): boolean => {
    const words = wordsOf(text);
    const replaced = lost('text').filter((other) => wordsOf(other) === words);
    // A figure that the page had has changed, or is noted down.
    if (replaced.some((other) => maskNumbers(other) === maskNumbers(text))) return isOld(text);
    if (!words) return !edit.addsCode || replaced.length > 0 || (text.length > 2 && screen.includes(text));
    return isOld(text) && replaced.length === 0;
  };
  const tokens = gained('text').filter((text) => !isPagesOwn(text));
  const taken = lost('text').filter((text) => isOld(text) && !own.includes(text));
  const isSameTexts = gained('text').length + lost('text').length === 0;
  const isReal =
    tokens.length < gained('text').length ||
    taken.length > tokens.length ||
    without(tokens, gained('control')).length >= SCREENFUL ||
    gained('control').some((name) => isOld(name) && !own.includes(name) && !tokens.includes(name)) ||
    [...gained('value'), ...lost('value')].some((value) => !own.includes(value.split('=')[0] ?? '') && isOld(value)) ||
    gained('store').some(isOld) ||
    gained('deed').length + gained('drawing').length > 0 ||
    (isSameTexts && gained('order').length > 0 && lost('order').length > 0);
  return { isReal, tokens, restyles: isSameTexts && gained('paint').length > 0 };
}

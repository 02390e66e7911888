// Presses Enter while the last syllable of a Korean word is being composed, and again once it is complete.
import { targetFor, type Action } from '../../record/action.js';
import { markersIn } from '../../record/markers.js';
import { fieldValuesAt, readableAt, saidAt, timesIn } from '../../record/shown.js';
import { without } from '../../record/text.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import type { Lab, Run } from '../lab.js';
import { hadEffect } from '../known-moves.js';
import { branch, entriesOf, samplesOf, substitute, type Sample } from '../sampling.js';
import { surplusOfPosts, type Resent } from './writes.js';

const MOST_FIELDS = 3;
/** Its last syllable is rare, so that it can be found where it lands alone. */
export const WORD = '제주 감귤';
export const SYLLABLE = WORD.slice(-1);

export interface Surplus {
  text: string;
  most: number;
  unless?: string;
}

export interface DoubleEnter {
  composing: Trail;
  complete: Trail;
  /** What the second Enter sent or brought up. With neither, the syllable was only left in the field. */
  resent?: Resent;
  surplus?: Surplus;
}

export async function* doubleEnters(exploration: Exploration, lab: Lab): AsyncIterable<DoubleEnter> {
  for (const sample of samplesOf(exploration, takesWordsByEnter).slice(0, MOST_FIELDS)) {
    const action: Action = { kind: 'compose', target: targetFor(sample.step.control as Control), text: WORD };
    // This run comes first, so that what a server remembers of it counts against the suspicion.
    const composing = await substitute(lab, sample, action);
    if (!composing) continue;
    const complete = await branch(lab, composing.plan, -1, { ...action, committed: true });
    if (complete.isOver || !complete.last.done) continue;
    const trails = { composing: composing.trail, complete: complete.trail };
    const resent = surplusOfPosts(composing.last, complete.last);
    const isLeft = [composing, complete].map(({ last }) => fieldValuesAt(last).some((one) => one.trim() === SYLLABLE));
    const isLeftOver = isLeft[0] === true && !isLeft[1];
    const surplus = echoOf(composing, complete, isLeftOver) ?? (await secondAnswerOf(composing.last, complete));
    if (resent || surplus || isLeftOver) yield { ...trails, resent, surplus };
  }
}

function takesWordsByEnter(sample: Sample): boolean {
  const { action, control } = sample.step;
  if (control?.kind !== 'text' || !control.gestures.includes('keys')) return false;
  // A framework's libraries listen for keys around every field, and a form submits by itself.
  const isOwn = control.gestures.includes('own-keys') || !control.managed;
  if (!isOwn && (control.form !== undefined || control.field?.type === 'textarea')) return false;
  const hasWords = (typed: Action): boolean =>
    typed.kind === 'fill' && typed.target.key === control.key && markersIn(typed.value).length > 0;
  // The search never presses Enter in a text area, where a chat sends by it.
  if (control.field?.type === 'textarea') return hasWords(action);
  return (
    action.kind === 'press' && action.key === 'Enter' && hadEffect(sample.step) && entriesOf(sample).some(hasWords)
  );
}

/** The word shows more often, or its last syllable shows alone. One that is left in the field may only be mirrored. */
function echoOf(composing: Run, complete: Run, isLeftOver: boolean): Surplus | undefined {
  const echoes = [{ text: WORD }, ...(isLeftOver ? [] : [{ text: SYLLABLE, unless: WORD }])];
  const echo = echoes.find(({ text, unless }: Omit<Surplus, 'most'>) => {
    const [more, fewer] = [composing, complete].map(({ last }) => timesIn(saidAt(last), text, unless));
    return (more ?? 0) > (fewer ?? 0);
  });
  return echo && { ...echo, most: timesIn(readableAt(complete.last), echo.text, 'unless' in echo ? WORD : undefined) };
}

/** The page says what it says after two presses, such as a quiz that has gone on past its verdict. */
async function secondAnswerOf(composed: Step, complete: Run): Promise<Surplus | undefined> {
  const once = complete.last;
  const extra = without(saidAt(composed), saidAt(once));
  if (extra.length === 0 || !once.control) return undefined;
  const [twice] = await complete.do({ kind: 'press', key: 'Enter', target: targetFor(once.control) });
  const text = extra.find((one) => twice && timesIn(saidAt(twice), one) > timesIn(saidAt(once), one));
  return text === undefined ? undefined : { text, most: timesIn(readableAt(once), text) };
}

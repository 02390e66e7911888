// Clicks a slow submit twice before its answer comes, and compares that with a second click after the answer.
import { targetFor, WAIT_FOR_CALM, type Action } from '../../record/action.js';
import { claimsIn } from '../../record/claims.js';
import { markersIn } from '../../record/markers.js';
import { readableAt, timesIn } from '../../record/shown.js';
import { allSteps, notesOf, type Exploration, type Trail } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import type { Surplus } from './composing.js';
import type { Lab, Run } from '../lab.js';
import { branch, entriesOf, samplesOf, substitute, type Sample } from '../sampling.js';
import { postsIn, surplusOfPosts, type Resent } from './writes.js';

const MOST_BUTTONS = 3;
const GAP_MS = 120;
/** All the stretches for which a click is followed, so that every answer has come. */
const SLOWLY = { sabotage: 'request-lags', stretches: 5 } as const;

export interface DoubleSubmit {
  double: Trail;
  single: Trail;
  resent?: Resent;
  surplus?: Surplus;
  /** The page sends the same text on every click, and does not say that it keeps it: it may only be asking something. */
  mayBeQuery?: boolean;
  /** The app's own server was seen to answer at once, so only the gate has made the submit slow. */
  isQuick?: boolean;
  /** Its writes were blocked, so how soon the server answers is not known. */
  isUnsent?: boolean;
}

export async function* doubleSubmits(exploration: Exploration, lab: Lab): AsyncIterable<DoubleSubmit> {
  const samples = samplesOf(exploration, isSlowSubmit).sort((a, b) => wordsOf(b).length - wordsOf(a).length);
  for (const sample of samples.slice(0, MOST_BUTTONS)) {
    const found = await clickTwice(sample, lab);
    const posts = allSteps(exploration)
      .flatMap(postsIn)
      .filter(({ url }) => new URL(url).pathname === found?.resent?.path);
    if (found)
      yield { ...found, isQuick: posts.some(({ isQuick }) => isQuick), isUnsent: posts.some(({ blocked }) => blocked) };
  }
}

async function clickTwice(sample: Sample, lab: Lab): Promise<DoubleSubmit | undefined> {
  const target = targetFor(sample.step.control as Control);
  const double = await substitute(lab, sample, { kind: 'double-click', target, gapMs: GAP_MS, ...SLOWLY });
  if (!double) return undefined;
  const words = wordsOf(sample);
  const isListedTwice = words.some((word) => timesIn(double.last.view.texts, word) > 1);
  if (postsIn(double.last).length < 2 && !isListedTwice) return undefined;

  const click: Action = { kind: 'click', target, ...SLOWLY };
  const single = await branch(lab, double.plan, -1, click);
  if (single.isOver || !single.last.done) return undefined;
  const resent = surplusOfPosts(double.last, single.last);
  if (!resent) return findSecondRow(double, single, words, click, lab);

  const [found, first] = [{ double: double.trail, single: single.trail, resent }, single.last];
  const [second] = await single.do(click);
  const sendsAgain = second && postsIn(second).some(({ url }) => new URL(url).pathname === resent.path);
  if (!sendsAgain) return found;
  // With no typed text, it is a counter.
  if (!postsIn(first).some(({ carries = [] }) => carries.length > 0)) return undefined;
  const addsRow = words.some((word) => timesIn(second.view.texts, word) > timesIn(first.view.texts, word));
  return { ...found, mayBeQuery: !addsRow && claimsIn(first).length === 0 };
}

/** A page with no server may wait on a timer. Rows are counted once the toasts have gone. */
async function findSecondRow(
  double: Run,
  single: Run,
  words: string[],
  click: Action,
  lab: Lab,
): Promise<DoubleSubmit | undefined> {
  const timesOn = ({ last }: Run, word: string): number => timesIn(last.view.texts, word);
  const isSurplus = (word: string): boolean =>
    timesOn(single, word) > 0 && timesOn(double, word) > timesOn(single, word);
  if (!words.some(isSurplus)) return undefined;
  for (const run of [single, double]) await run.do(WAIT_FOR_CALM);
  const patient = await branch(lab, single.plan, -1, click, WAIT_FOR_CALM);
  const text = words.find((word) => isSurplus(word) && timesOn(double, word) > timesOn(patient, word));
  if (text === undefined) return undefined;
  return {
    double: double.trail,
    single: single.trail,
    surplus: { text, most: timesIn(readableAt(single.last), text) },
  };
}

function isSlowSubmit(sample: Sample): boolean {
  const { step } = sample;
  // A second click cannot get past a question.
  const asks = notesOf([step], 'dialog').some(({ type }) => type !== 'alert');
  // To log in twice does no harm.
  const logsIn = sample.trail.steps[sample.index - 1]?.view.controls.some(({ field }) => field?.type === 'password');
  if (step.action.kind !== 'click' || step.control?.kind !== 'button' || asks || logsIn) return false;
  const isLate = (word: string): boolean => timesIn(step.lateTexts ?? [], word) > 0;
  return postsIn(step).length > 0 || wordsOf(sample).some(isLate);
}

function wordsOf(sample: Sample): string[] {
  return entriesOf(sample).flatMap((entry) => (entry.kind === 'fill' ? markersIn(entry.value) : []));
}

// All that could be read, reached or done before a repair must still be there, by as short a way.
import { isUsable } from '../gate/record/controls.js';
import { excerpt, without } from '../gate/record/text.js';
import { hadEffect } from '../gate/experiment/known-moves.js';
import { notesOf, type Step, type Trail } from '../gate/record/trail.js';
import { BROKEN_WORD, type Control } from '../gate/record/view.js';
import type { Observed } from '../gate/result.js';
import { say } from '../language/say.js';
import { joined, type Text } from '../language/text.js';
import { counterpartOf, follow, routeTo, subjectOf, textsAt, threw, type Pair } from './replay.js';
import { standsIn, wordsOf } from './source.js';

const MOST_LOSSES = 5;

/** Something that a page offers at a step. With neither a text nor a control, it is what the step did. */
interface Offer {
  id: string;
  text?: string;
  control?: Control;
  deed?: string;
}

interface Sight extends Offer {
  trail: Trail;
  index: number;
  /** Something had gone wrong by then, so it may be a symptom. */
  isAfterFault: boolean;
}

export async function findLosses(pair: Pair, { controlsOnly = false } = {}): Promise<Text[]> {
  const now = firstSights(pair.now);
  const words = [...now.values()].flatMap(({ text, trail }) => (text ? `${trail.screen} ${wordsOf(text)}` : []));
  const isStillSaid = ({ text = '', trail }: Sight) =>
    words.some((other) => other.startsWith(trail.screen) && standsIn(wordsOf(text.split(BROKEN_WORD)[0] ?? ''), other));
  // Most of it was met again when the repaired page was explored, and needs no replay.
  const open = [...firstSights(pair.old)]
    .filter(([key, sight]) =>
      sight.isAfterFault ? !now.has(key) && !isStillSaid(sight) : (now.get(key)?.index ?? Infinity) > sight.index,
    )
    .map(([, sight]) => sight)
    .filter(({ control }) => control ?? !controlsOnly);

  const losses: Text[] = [];
  for (const trail of new Set(open.toSorted((a, b) => a.index - b.index).map((sight) => sight.trail))) {
    const sights = open.filter((sight) => sight.trail === trail);
    const route = routeTo(Math.max(...sights.map(({ index }) => index)), trail, pair.old);
    const { steps } = (await follow(pair.labs.now, route)).trail;
    for (const sight of sights.toSorted((a, b) => a.index - b.index || Number(!a.control) - Number(!b.control))) {
      if (isKept(sight, steps, pair) || !(await isSure(sight, route, steps, pair))) continue;
      if (losses.push(describeLoss(sight)) >= MOST_LOSSES) return losses;
    }
  }
  return losses;
}

function offersAt(step: Step): Offer[] {
  const { view, control, action, done } = step;
  // A listener can make anything look like a control. Such a one is owed only for what it did.
  const controls = view.controls.filter((one) => isUsable(one) && one.kind !== 'box' && one.kind !== 'surface');
  const deeds = [
    ...notesOf([step], 'effect').flatMap(({ what }) => (/^(scroll|focus|animation)$/.test(what) ? [] : what)),
    ...notesOf([step], 'store').flatMap(({ value, same }) => (value === null || same ? [] : 'save')),
  ];
  const used = `${action.kind} ${'key' in action ? action.key : ''} ${control?.role} ${control?.name}`;
  const worked = done && (control ?? action.kind === 'press') && hadEffect(step) && !threw(step);
  return [
    ...textsAt(step).map((text) => ({ id: `text ${text}`, text })),
    ...controls.map((one) => ({ id: `control ${one.role} ${one.name}`, control: one })),
    ...deeds.map((deed) => ({ id: `deed ${deed}`, deed })),
    ...(worked ? [{ id: `use ${used}` }] : []),
  ];
}

/** By screen and offer: the shortest way on which nothing went wrong, or else the shortest. */
function firstSights({ exploration, faults }: Observed): Map<string, Sight> {
  const sights = new Map<string, Sight>();
  const misleading = faults.filter(({ rule }) => /^(lost-state|false-success)$/.test(rule));
  const misleads = ({ action, control }: Step) =>
    misleading.some(({ trail: { steps } }) => {
      const last = steps.at(-1);
      return last?.action.kind === action.kind && last.control?.key === control?.key;
    });
  for (const trail of exploration.trails) {
    const faultAt = trail.steps.findIndex((step) => wentWrong(step) || misleads(step));
    for (const [index, step] of trail.steps.entries()) {
      // What a click brought up before it threw is what the page meant to show.
      const isMeant = index === faultAt && threw(step) && !step.loaded;
      for (const offer of offersAt(step)) {
        const isAfterFault = faultAt >= 0 && index >= faultAt && !(isMeant && step.texts.includes(offer.text ?? ''));
        const key = `${trail.screen} ${offer.id}`;
        const known = sights.get(key);
        if (!known || (known.isAfterFault === isAfterFault ? index < known.index : known.isAfterFault))
          sights.set(key, { ...offer, trail, index, isAfterFault });
      }
    }
  }
  return sights;
}

function wentWrong({ errors, requests, notes, view, hang }: Step): boolean {
  return (
    errors.some(({ kind }) => kind !== 'console-warning') ||
    requests.some(({ failure, blocked, url }) => (failure ?? blocked) && !url.endsWith('/favicon.ico')) ||
    notes.some(({ kind }) => kind === 'failed') ||
    view.brokenTexts.length > 0 ||
    hang !== undefined
  );
}

function isKept(
  { id, text, control, deed, trail, index, isAfterFault }: Sight,
  steps: Step[],
  { edit }: Pair,
): boolean {
  const [was, is, soFar] = [trail.steps[index] as Step, steps[index], steps.slice(0, index + 1)];
  if (soFar.some((step) => offersAt(step).some((offer) => offer.id === id))) return true;
  if (!is) return false;
  const [gone, come] = [without(textsAt(was), textsAt(is)), without(textsAt(is), textsAt(was))];
  // From a fault on, or from a control that has come to life, the page is meant to go another way.
  const hasWoken = soFar.some(
    (step, at) => step.done && step.control && hadEffect(step) && !hadEffect(trail.steps[at] as Step),
  );
  if ((isAfterFault || hasWoken) && come.length > 0) return true;
  const other = control && counterpartOf(control, was.view, is.view);
  if (control) return other !== undefined && isUsable(other);
  if (text === undefined) return !deed && is.done && hadEffect(is);
  // The code that threw may go on to write over a figure, as a countdown does over its last 0.
  if (threw(was) && !wordsOf(text) && come.length > 0 && come.every(wordsOf)) return true;
  const isJoined = ` ${textsAt(is).join(' ')} `.includes(` ${text} `) && wordsOf(text) !== '';
  return isJoined || (come.length >= gone.length && come.some((other) => edit.isNewWording(other)));
}

/** Whether the old page offers it again by that route. What other dice would have changed may differ after a repair too. */
async function isSure({ id, index }: Sight, route: Trail, now: Step[], { labs }: Pair): Promise<boolean> {
  const replay = async (seed: number) => (await follow(labs.old, { ...route, seed })).trail.steps;
  const offers = (step?: Step) => step !== undefined && offersAt(step).some((offer) => offer.id === id);
  const again = await replay(route.seed);
  if (!offers(again[index])) return false;
  const isLikeIt = (step?: Step) => step?.done && step.view.texts.length === again[index]?.view.texts.length;
  if (!isLikeIt(now[index]) || again.slice(0, index + 1).every(({ dice }) => dice === undefined)) return true;
  for (const shift of [1, 2, 3]) {
    const other = (await replay(route.seed + shift))[index];
    if (isLikeIt(other) && !offers(other)) return false;
  }
  return true;
}

function describeLoss({ text, control, deed, trail, index }: Sight): Text {
  const step = trail.steps[index] as Step;
  const used = subjectOf(step);
  const when = say.repair.atStep(index + 1, say.actions.devices[trail.screen]);
  const after = step.control ? say.repair.afterUse(used) : '';
  const then = joined([when, after], '');
  if (control) {
    return say.repair.controlLost(subjectOf({ control, action: { kind: 'open' } }), then);
  }
  if (text !== undefined) return say.repair.textLost(excerpt(text, 80), then);
  if (deed) return say.repair.effectLost(deed, then);
  return say.repair.noLongerWorks(used, when);
}

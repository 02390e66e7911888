// What an experiment leaves open about a control that made no difference. Any of these makes the finding a warning.
import { REFRESHES, REPORTS } from '../../language/words.js';
import { allSteps, notesOf, type Exploration, type Step } from '../record/trail.js';
import { peersOf, type Control } from '../record/view.js';
import { untakenBranches } from './branches.js';
import { hadEffect } from './repertoire.js';
import { usesOf, type Use } from './suspects.js';

export type Doubt = 'state' | 'again' | 'exhibit' | 'link' | 'box' | 'answered' | 'blurred' | 'device';

/** Why something that runs code, and shows nothing, may be right to. */
export function doubtByCode(
  control: Control,
  steps: readonly Step[],
  first: number,
  isDue: boolean,
  exploration: Exploration,
): Doubt | undefined {
  const uses = usesOf(control, steps, first);
  const { view } = steps[first] as Step;
  if (uses.some(({ response }) => response === 'flash')) return 'exhibit';
  if (isDue) return undefined;
  const own = untakenBranches(steps, control, first);
  if (own.flat().length > 0) return 'state';
  if (control.wiring === 'ambient') return view.hasOpaqueParts ? 'state' : undefined;
  // A game reads a held button only while it is being played.
  if (view.takesFiles || (view.hasOpaqueParts && control.gestures.includes('hold'))) return 'state';
  // It clears something that the page keeps, and that nothing had filled.
  const read = new Set(notesOf(allSteps(exploration), 'read').map(({ key }) => key));
  if (notesOf(uses, 'store').some(({ key, value }) => value === null && read.has(key))) return 'state';
  const isLive = (step: Step): boolean =>
    step.action.kind === 'fill' &&
    step.control?.form === control.form &&
    Math.abs(step.view.texts.length - view.texts.length) > 1;
  const repeats = REFRESHES.test(control.name) || (control.form !== undefined && steps.some(isLive));
  return repeats ? 'again' : undefined;
}

export function doubtByLooks({ control, step, isLater }: Use, exploration: Exploration): Doubt | undefined {
  const { kind, name, key, wiring, role, exhibit, pointer } = control;
  const steps = allSteps(exploration);
  const hasTooltip = steps.some(
    (one) => one.control?.key === key && one.action.kind === 'hover' && one.texts.length > 0,
  );
  if (exhibit || hasTooltip) return 'exhibit';
  if (kind === 'link' && wiring !== 'own') return 'link';
  const isCalledButton = /btn|button/i.test(control.family.replace(/.*>/, ''));
  if (kind === 'box' && !isCalledButton && !(role === 'element' && wiring === 'own' && pointer)) return 'box';
  // A page may wire its buttons only once it has its camera, or log that it has none.
  if (
    (wiring !== 'own' || step.errors.length > 0) &&
    notesOf(steps, 'missing-device').some(({ api }) => /Media|Device|Port|MIDI|Session|WebGPU/.test(api))
  )
    return 'device';
  // A question that is drawn again with its answer marked keeps its options, but not their listeners.
  const peers = peersOf(control, step.view);
  const worked = steps.filter(hadEffect);
  const wereWorking = worked.some(
    (one) => one.control?.family !== control.family && peers.some((peer) => peer.name === one.control?.name),
  );
  if (peers.length > 1 && (wereWorking || isLater)) return 'answered';
  const isRenamed = worked.some(
    ({ element }) => element?.path.join() === step.element?.path.join() && element?.name !== name,
  );
  return isRenamed && REPORTS.test(name) ? 'again' : undefined;
}

// What an experiment leaves open about a control that made no difference. Any of these makes the finding a warning.
import { CLOSES, PAUSES, REFRESHES, REPORTS, RESTARTS, SELECTS_ALL, UNDOES } from '../../../language/words.js';
import { isModal, isSearch, isTickable, peersOf } from '../../record/controls.js';
import { arrivalOf, findUsable } from '../../record/routes.js';
import { maskNumbers } from '../../record/text.js';
import { allSteps, notesOf, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { branchesOf, stopsShort, untakenBranches } from './branches.js';
import { hadEffect } from '../known-moves.js';
import { isStill } from './incidental.js';
import { firstUses, renamingOf, usesOf, type Use } from './uses.js';

export type Doubt =
  | 'state'
  | 'again'
  | 'drawn'
  | 'exhibit'
  | 'link'
  | 'box'
  | 'answered'
  | 'open'
  | 'blurred'
  | 'device'
  | 'data'
  | 'lost';

/** A request failed, so what the control works on may be missing. */
export function lacksData(steps: readonly Step[]): boolean {
  return steps.some(({ requests }) =>
    requests.some(({ failure, type }) => failure && !/image|font|stylesheet/.test(type)),
  );
}

/** The page asked for hardware, and was refused. */
export function lacksDevice(steps: readonly Step[]): boolean {
  return notesOf(steps, 'missing-device').some(({ api }) => /Media|Device|Port|MIDI|Session|WebGPU/.test(api));
}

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
  // A ripple looks for its last one by class. What looks for an id had more to do than to flash.
  const missesAnId = notesOf(uses, 'lookup-missed').some(({ selector }) => selector.startsWith('#'));
  const flashes = (use: Step): boolean => use.response === 'flash' || (!!use.ownLooksOnly && use.view.timers !== 0);
  if (uses.some(flashes) && !(isDue && missesAnId)) return 'exhibit';
  if (isDue || isLeftUnwired(control, view, exploration)) return undefined;
  const own = untakenBranches(steps, control, first, exploration);
  const isUnhindered = (): boolean =>
    isDeafLater(control, steps, uses, exploration) || runsAsWhenRenamed(steps, first) || fillsHiddenPart(steps, first);
  if (own.flat().length > 0 && !isUnhindered()) return 'state';
  // What a drawing or a game holds cannot be read, so the state that its code works on may never have come about.
  const isLiveCanvas = view.hasOpaqueParts && view.timers && view.controls.some(({ kind }) => kind === 'surface');
  const undoes = UNDOES.test(control.name) && !CLOSES.test(control.name);
  // A picture that moves can always be paused, and code that draws random numbers makes something new.
  const needsNoState = PAUSES.test(control.name) ? isMoving(uses) : !undoes && uses.some(({ rolled }) => rolled);
  if (isLiveCanvas && (own.length > 1 || undoes) && !CLOSES.test(control.name) && !needsNoState) return 'state';
  // Reset is right to do nothing for as long as no move has changed the page.
  const isUnchanged = (part: 'look' | 'drawing'): boolean => new Set(uses.map((use) => use.view[part])).size === 1;
  if (undoes && !needsNoState && (isUnchanged('look') || (view.hasOpaqueParts && isUnchanged('drawing'))))
    return 'state';
  if (control.wiring === 'ambient') return view.hasOpaqueParts ? 'state' : undefined;
  // A game reads a held button only while it is being played.
  if (view.hasOpaqueParts && control.gestures.includes('hold')) return 'state';
  // With no file, the code that it shares with others may stop short, and what it edits may be hidden.
  if (view.takesFiles && uses.some((use) => use.response === 'unseen' || stopsShort(use, steps, exploration)))
    return 'state';
  // It clears something that the page keeps, and that nothing had filled.
  const read = new Set(notesOf(allSteps(exploration), 'read').map(({ key }) => key));
  if (notesOf(uses, 'store').some(({ key, value }) => value === null && read.has(key))) return 'state';
  const isLive = (step: Step): boolean =>
    step.action.kind === 'fill' &&
    step.control?.form === control.form &&
    Math.abs(step.view.texts.length - view.texts.length) > 1;
  const refreshes = REFRESHES.test(control.name) && !RESTARTS.test(control.name);
  const repeats = refreshes || (control.form !== undefined && steps.some(isLive));
  return repeats ? 'again' : undefined;
}

function isMoving(uses: readonly Step[]): boolean {
  return uses.length > 1 && uses.every(({ view }, at) => view.drawing !== uses[at - 1]?.view.drawing);
}

/** No state can lead to a branch of code that has stopped running. */
function isDeafLater(control: Control, steps: readonly Step[], [, second]: Step[], exploration: Exploration): boolean {
  return second !== undefined && untakenBranches(steps, control, steps.indexOf(second), exploration).length === 0;
}

/** Pause became Resume, and Resume takes the very same branches. So no guard holds it back. */
function runsAsWhenRenamed(steps: readonly Step[], first: number): boolean {
  const [{ ran = [] }, renaming] = [steps[first] as Step, renamingOf(steps, first)];
  if (!renaming) return false;
  return ran.length > 0 && ran.map(branchesOf).join() === renaming.ran?.map(branchesOf).join();
}

/** It wrote something new into a part of the page that does not show. So it has got past its guards. */
function fillsHiddenPart(steps: readonly Step[], first: number): boolean {
  const [{ view: before }, { view, rewrites }] = [steps[first - 1] as Step, steps[first] as Step];
  return (
    isStill(before) && view.timers === 0 && !!rewrites && view.markup !== before.markup && view.look === before.look
  );
}

/** A tick that the page sets by itself, as other ticks change. */
function isIndicator(control: Control, steps: readonly Step[]): boolean {
  const { key } = control;
  const stateIn = (step: Step | undefined): Control[] => step?.view.controls.filter((one) => one.key === key) ?? [];
  const flips = (step: Step, at: number): boolean => {
    const [[was], [is, twin]] = [stateIn(steps[at - 1]), stateIn(step)];
    return (
      step.control?.kind === 'toggle' && step.control.key !== key && !!was && !!is && !twin && was.chosen !== is.chosen
    );
  };
  return isTickable(control) && !SELECTS_ALL.test(control.name) && steps.some(flips);
}

/** The options of an answered question rest together. Here others worked just before a use of it, and just after one. */
function hasLivePeers({ key, name }: Control, peers: readonly Control[], steps: readonly Step[]): boolean {
  const names = peers.flatMap((peer) => (peer.name === name ? [] : maskNumbers(peer.name)));
  const isLivePeer = (step: Step | undefined): boolean =>
    !!step?.control && step.control.key !== key && names.includes(maskNumbers(step.control.name)) && hadEffect(step);
  return [-1, 1].every((side) => steps.some((step, at) => step.control?.key === key && isLivePeer(steps[at + side])));
}

/** The page wires the buttons of its row one by one, or all that work. So a listener on the whole page is not meant for it. */
function isLeftUnwired({ family, wiring }: Control, view: View, exploration: Exploration): boolean {
  if (wiring !== 'ambient') return false;
  const isSibling = (one: Control): boolean => looksOfFamily(one.family) === looksOfFamily(family);
  if (view.controls.some((one) => one.wiring === 'own' && isSibling(one))) return true;
  const working = firstUses(exploration, ({ worked, control }) => worked && /button|box/.test(control.kind));
  return !view.hasOpaqueParts && working.length > 1 && working.every(({ control }) => control.wiring !== 'ambient');
}

/** Without the part that tells its handlers. */
function looksOfFamily(family: string): string {
  return family.slice(0, family.lastIndexOf(' '));
}

/** The only tab of its row, whose name heads what is shown. The button of a form or a dialog repeats its heading too. */
function isLoneTab(control: Control, view: View): boolean {
  const { name, kind, wiring, form, key } = control;
  const namesakes = view.controls.filter((one) => one.name === name);
  const isHeading = /\p{L}/u.test(name) && view.texts.filter((text) => text === name).length > namesakes.length;
  const before = view.controls[view.controls.findIndex((one) => one.key === key) - 1];
  const handsIn = form !== undefined || view.hasPopup || isModal(view) || (!!before?.field && !isSearch(before));
  return isHeading && !handsIn && kind === 'button' && wiring === 'own' && peersOf(control, view).length === 1;
}

/** It took the place of the button of its name that was pressed, as in a row that is marked as voted for. */
function isRestyledByItsUse(control: Control, steps: readonly Step[]): boolean {
  const lastUse = steps.findLastIndex((step) => step.control?.key === control.key);
  const at = arrivalOf(control, steps.slice(0, lastUse));
  const countAt = (step?: Step): number => step?.view.controls.filter(({ name }) => name === control.name).length ?? 0;
  return (
    steps[at]?.control?.name === control.name && countAt(steps[at]) > 1 && countAt(steps[at]) === countAt(steps[at - 1])
  );
}

export function doubtByLooks(
  { control, step, isLater }: Use,
  trial: readonly Step[],
  exploration: Exploration,
): Doubt | undefined {
  const { kind, name, key, wiring, role, exhibit, pointer } = control;
  const steps = allSteps(exploration);
  const hasTooltip = steps.some(
    (one) => one.control?.key === key && one.action.kind === 'hover' && one.texts.length > 0,
  );
  if (exhibit || hasTooltip || isIndicator(control, steps)) return 'exhibit';
  if (kind === 'link' && wiring !== 'own') return 'link';
  // In a single-page app, a link with a handler may lead to the screen that is open.
  if (kind === 'link' && control.managed) return 'open';
  const isCalledButton = /btn|button/i.test(control.family.replace(/.*>/, ''));
  if (kind === 'box' && !isCalledButton && !(role === 'element' && wiring === 'own' && pointer)) return 'box';
  // A page may wire its buttons only once it has its camera, or log that it has none.
  if ((wiring !== 'own' || step.errors.length > 0) && lacksDevice(steps)) return 'device';
  if (isLoneTab(control, step.view)) return 'open';
  // A question that is drawn again with its answer marked keeps its options, but not their listeners.
  const peers = peersOf(control, step.view);
  const worked = steps.filter(hadEffect);
  const wereWorking = worked.some(
    (one) =>
      one.control?.family !== control.family &&
      peers.some((peer) => peer.name && peer.name === one.control?.name) &&
      findUsable(one.view, key),
  );
  if (CLOSES.test(name)) return undefined;
  if (isRestyledByItsUse(control, trial)) return 'answered';
  if (kind !== 'toggle' && peers.length > 1 && (wereWorking || isLater) && !hasLivePeers(control, peers, trial))
    return 'answered';
  const isRenamed = worked.some(
    ({ element }) => element?.path.join() === step.element?.path.join() && element?.name !== name,
  );
  // A card that a click has turned over may be meant to stay so.
  return isRenamed && (kind === 'box' || (role === 'button' && REPORTS.test(name))) ? 'again' : undefined;
}

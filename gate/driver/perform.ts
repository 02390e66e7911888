// From an action, as it was planned or recorded, to input on the page as it is now.
import { boxOf, isUsable } from '../record/controls.js';
import { noteFilesIn } from './files.js';
import { actOnControl, actOnPage, type Grip } from './input.js';
import { pointAt, strokeFrom } from './pointing.js';
import { standIn } from './sabotage.js';
import type { Tab } from './tab.js';
import { targetOf } from '../record/action.js';
import type { Screen, Step } from '../record/trail.js';
import type { Cue } from '../record/protocol.js';
import { TYPED, type Control, type Target } from '../record/view.js';

/** Other ways to do the few things that Playwright MCP does in the four steps. */
export interface Hands {
  navigate?: (url: string) => Promise<void>;
  resize?: (screen: Screen) => Promise<void>;
  click?: (grip: Grip) => Promise<void>;
}

/** Writes into `step` as it goes, so that what is known is there even if the page hangs. */
export async function perform(tab: Tab, step: Step, cue: Cue, hands: Hands = {}, isTraced = false): Promise<void> {
  const { action, view } = step;
  noteFilesIn(tab, step);
  await standIn(tab, action);
  if (action.kind === 'point') {
    const aim = await tab.probe.call('aimAtElement', action.element.path.join(), cue);
    Object.assign(step, { done: aim !== undefined, element: aim?.element });
    return aim && pointAt(tab, aim, action.by);
  }
  const target = targetOf(action);
  if (!target) {
    await tab.probe.call('begin', cue);
    if (action.kind !== 'reload') return actOnPage(tab, action);
    tab.loading.expect();
    return void (await tab.cdp.send('Page.reload'));
  }

  const index = indexOf(target, view.controls);
  const onto = action.kind === 'carry' ? indexOf(action.onto, view.controls) : undefined;
  const control = (step.control = view.controls[index]);
  const isNeedless = action.kind === 'click' && action.closes && (control?.picker !== 'open' || control.covered);
  const spot = action.kind === 'click' ? action.at : 'from' in action ? action.from : undefined;
  const isPossible = control && !control.disabled && onto !== -1 && !isNeedless;
  const aim = isPossible ? await tab.probe.call('aim', index, cue, spot) : undefined;
  // An obstructed field could still be filled by script, but a user can only click at it.
  const isByKeyboard = action.kind === 'press' && step.control?.kind === 'button';
  step.done = aim !== undefined && (!aim.obstruction || action.kind === 'click' || isByKeyboard);
  if (!control || !aim || !step.done) return;
  if (tab.guard) tab.guard.isAllowed = control.allowed ?? false;

  const grip = {
    index,
    onto,
    aim,
    byTouch: aim.hearsTouch && tab.screen === 'phone',
    isClose: cue.isClose,
    hearsKeys: control.gestures.includes('keys') && TYPED.test(control.field?.type ?? ''),
    // A dialog's library hears every button go down. That is none of this control's code.
    whileDown: isTraced && waitsForClick(control) ? () => tab.codeWatch.take() : undefined,
  };
  Object.assign(step, { element: aim.element, obstruction: aim.obstruction, touched: grip.byTouch });
  if (hands.click && !aim.obstruction) await hands.click(grip);
  else if (action.kind === 'stroke') step.cancelled = await strokeFrom(tab, aim, action);
  else step.destination = await actOnControl(tab, action, grip);
}

/** A plain page may hear the presses of many controls in one listener above them. React hands each its own. */
function waitsForClick({ wiring, managed, kind, gestures }: Control): boolean {
  return (wiring === 'own' || (managed === true && kind === 'button')) && !gestures.includes('hold');
}

export async function navigate(tab: Tab, url: string): Promise<void> {
  noteFilesIn(tab);
  await standIn(tab, { kind: 'open' });
  // Going to the same address with a fragment would only scroll.
  if (url.includes('#')) await tab.page.goto('about:blank');
  tab.loading.expect();
  await tab.cdp.send('Page.navigate', { url });
}

/** The same control, or else the one that has taken its place. */
function indexOf({ key, family, place, name }: Target, controls: readonly Control[]): number {
  if (key === '') return indexOfChoice(place, controls);
  const tests = [
    (control: Control) => control.key === key && control.place === place,
    (control: Control) => control.key === key,
    // Of a row of tabs, the one in force has a class of its own, and so another family.
    (control: Control) => name !== '' && control.name === name && boxOf(control) === boxOf({ family }),
    (control: Control) => control.family === family && control.place === place,
  ];
  return tests.map((test) => controls.findIndex(test)).find((index) => index >= 0) ?? -1;
}

/** Within an open list its options are the choices, and within a calendar its days. */
function indexOfChoice(place: number, controls: readonly Control[]): number {
  const usable = controls.some(({ picker }) => picker === 'open')
    ? controls.filter((one) => isUsable(one) && !one.picker)
    : [];
  const options = usable.filter(({ role }) => role === 'option');
  const choices = options.length > 0 ? options : usable.filter(({ name }) => /\d/.test(name)).reverse();
  const [wanted, next] = [place, place + 1].map((nth) => choices[nth % choices.length]);
  // Only the first choice is ever wanted for its own sake. Any other is to be a change.
  return controls.indexOf((place > 0 && wanted?.chosen ? next : wanted) as Control);
}

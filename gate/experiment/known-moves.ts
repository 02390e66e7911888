// The moves that may do something. An experiment makes them to get a page into other states.
import { targetOf, type Action } from '../record/action.js';
import { holdsValue, isUnheard, isUsable } from '../record/controls.js';
import { once } from '../record/once.js';
import { moveAt } from '../record/routes.js';
import { maskNumbers } from '../record/text.js';
import type { Exploration, Step } from '../record/trail.js';
import type { Control, View } from '../record/view.js';
import { isDeed } from './compare.js';

export interface KnownMove {
  actions: Action[];
  /** The step that ended it, and the view from which it began. */
  step: Step;
  from: View;
}

const LONGEST_WAIT_MS = 70_000;

/** Whether an action was seen to do something by itself, with no need to compare. */
export function hadEffect({ control, response, loaded, notes, requests, errors, hang, view }: Step): boolean {
  // A form that nothing handles only reloads the page.
  if (control?.idleForm && control.wiring !== 'own') return false;
  if (response === 'shown' || loaded || hang) return true;
  const field =
    control?.field && view.controls.find(({ key, place }) => key === control.key && place === control.place)?.field;
  if (field && field.value !== control.field?.value) return true;
  // The page's timers may do these things too while a click is waited for, but a click that nobody hears cannot.
  if (control && isUnheard(control)) return false;
  const own = notes.filter(({ background }) => !background);
  const isPoll = notes.some(({ kind, background }) => kind === 'call' && background);
  return (
    own.some((note) => isDeed(note) && !(control && holdsValue(control) && note.kind === 'store')) ||
    requests.some(({ type }) => !/image|font/.test(type) && !(isPoll && /fetch|xhr/.test(type))) ||
    errors.some(({ kind }) => kind === 'uncaught')
  );
}

export const knownMovesOf = once(collect);

export function canBeMade({ actions: [first] }: KnownMove, view: View): boolean {
  const target = first && targetOf(first);
  // A tab that shows a count has another key with each count.
  const isRecounted = (one: Control): boolean =>
    one.family === target?.family &&
    one.place === target.place &&
    /\p{L}/u.test(one.name) &&
    maskNumbers(one.name) === maskNumbers(target.name);
  if (target) return view.controls.some((one) => isUsable(one) && (one.key === target.key || isRecounted(one)));
  return first?.kind === 'wait' ? view.timers !== 0 : view.listensForKeys || view.hasPopup;
}

function isManaged({ managed }: Control): boolean {
  return managed === true;
}

/** For each control and way of using it, the use that changed most. */
function collect({ trails }: Exploration): KnownMove[] {
  const best = new Map<string, { move: KnownMove; worth: number }>();
  for (const { steps } of trails) {
    for (const [index, step] of steps.entries()) {
      const { action, control, done, view, errors, hang } = step;
      const from = steps[index - 1]?.view;
      if (!from || !done || hang || errors.some(({ kind }) => kind === 'uncaught')) continue;
      // What a key or a touch does in a running game shows only in the frames after it.
      const isPlayed =
        (!control || control.kind === 'surface') && (view.hasOpaqueParts || !view.controls.some(isManaged));
      const mayMatter = action.kind === 'wait' ? action.ms < LONGEST_WAIT_MS : isPlayed;
      const maySetMode = action.kind === 'click' && control?.kind === 'button' && control.wiring !== 'none';
      if (!(mayMatter || maySetMode || step.changed || hadEffect(step)) || /resize|scroll|hover/.test(action.kind))
        continue;
      const id = `${action.kind} ${control?.key} ${'key' in action ? action.key : ''}`;
      const isEmptied = action.kind === 'fill' && !action.value;
      const grown = view.controls.length > from.controls.length || view.texts.length > from.texts.length;
      const worth = Math.min(step.texts.length, 5) + Number(grown) + Number(hadEffect(step)) - Number(isEmptied) * 9;
      if (worth > (best.get(id)?.worth ?? -Infinity))
        best.set(id, { move: { actions: moveAt(steps, index), step, from }, worth });
    }
  }
  const moves = [...best.values()].map(({ move }) => move);
  // A square that did nothing is an illegal move, where others of its board did something.
  const played = new Set(moves.flatMap(({ step }) => (step.control && hadEffect(step) ? step.control.sort : [])));
  const isIllegal = ({ control }: Step): boolean => control?.kind !== 'surface' && played.has(control?.sort ?? '');
  return moves.filter(({ step }) => hadEffect(step) || step.changed || !isIllegal(step));
}

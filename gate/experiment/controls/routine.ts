// What a page does after every action is no sign that a control works. Many store all they hold, or say "Unsaved changes".
import { ONLY_SAVES } from '../../../language/words.js';
import { markersIn } from '../../record/markers.js';
import { once } from '../../record/once.js';
import { allSteps, notesOf, type Exploration, type Step } from '../../record/trail.js';
import { TYPED } from '../../record/view.js';

/** A key is saved by itself if so many controls write it. */
const FEWEST_WRITERS = 3;

const autosavedKeys = once((exploration: Exploration) => {
  const writers = new Map<string, Set<string>>();
  for (const step of allSteps(exploration)) {
    for (const { key, value, background } of notesOf([step], 'store')) {
      // A control that shows nothing may be there only to store.
      if (step.control && step.response === 'shown' && value !== null && !background)
        writers.set(key, (writers.get(key) ?? new Set<string>()).add(step.control.sort));
    }
  }
  return new Set([...writers].flatMap(([key, { size }]) => (size >= FEWEST_WRITERS ? key : [])));
});

export function withoutRoutine(step: Step, exploration: Exploration): Step {
  if (savesAll(step))
    return { ...step, notes: step.notes.map((note) => (note.kind === 'store' ? { ...note, same: undefined } : note)) };
  const keys = autosavedKeys(exploration);
  const notes = step.notes.filter((note) => note.kind !== 'store' || !keys.has(note.key));
  return { ...step, notes, ...(onlyRaisesNotice(step, exploration) && { response: 'none', texts: [] }) };
}

/** To store is all that Save is for, even what was stored already, as long as nothing that was typed is left out. */
function savesAll(step: Step): boolean {
  if (!ONLY_SAVES.test(step.control?.name ?? '')) return false;
  const stored = notesOf([step], 'store').flatMap(({ value }) => markersIn(value ?? ''));
  return markersIn(step.view.values.join()).every((marker) => stored.includes(marker));
}

/** A field kept its text. The page answered, but said no more than it does when another field takes an entry. */
export function onlyRaisesNotice(step: Step, exploration: Exploration): boolean {
  const { action, control, texts, response, view } = step;
  if (action.kind !== 'fill' || response !== 'shown' || view.hasOpaqueParts || !control?.field) return false;
  const { type, value } = control.field;
  // A number may be turned away as out of range.
  if (!TYPED.test(type) || type === 'number' || valueAfter(step) !== value) return false;
  const isTakenEntry = (other: Step): boolean =>
    other.action.kind === 'fill' && other.control?.key !== control.key && valueAfter(other) === other.action.value;
  return allSteps(exploration).some(
    (other) => isTakenEntry(other) && texts.every((text) => other.texts.includes(text)),
  );
}

function valueAfter({ control, view }: Step): string | undefined {
  return view.controls.find(({ key, place }) => key === control?.key && place === control.place)?.field?.value;
}

// Many pages store all that they hold after every action. Then storing is no sign that a control works.
import { once } from '../../record/once.js';
import { allSteps, notesOf, type Exploration, type Step } from '../../record/trail.js';

/** A key is saved by itself if so many controls write it. */
const FEWEST_WRITERS = 3;

export const autosavedKeys = once((exploration: Exploration) => collect(allSteps(exploration)));

function collect(steps: readonly Step[]): Set<string> {
  const writers = new Map<string, Set<string>>();
  for (const step of steps) {
    for (const { key, value, background } of notesOf([step], 'store')) {
      // A control that shows nothing may be there only to store.
      if (step.control && step.response === 'shown' && value !== null && !background)
        writers.set(key, (writers.get(key) ?? new Set<string>()).add(step.control.sort));
    }
  }
  return new Set([...writers].flatMap(([key, { size }]) => (size >= FEWEST_WRITERS ? key : [])));
}

export function withoutAutosaves(step: Step, keys: ReadonlySet<string>): Step {
  return { ...step, notes: step.notes.filter((note) => note.kind !== 'store' || !keys.has(note.key)) };
}

// Hands a form in with one of its numbers left out. An empty field that is read as a number is NaN.
import type { Exploration, Trail } from '../../record/trail.js';
import { Run, type Lab } from '../lab.js';
import { fill, fillIn, handIn, isTaken, submissionsIn, entriesIn, type Entry } from './submissions.js';

const MOST_FORMS = 4;
const MOST_FIELDS = 3;

export interface Omission {
  trail: Trail;
  /** The same form with every number in it. */
  accepted: Trail;
}

/** Those that the form took. */
export async function* omissionsIn(exploration: Exploration, lab: Lab): AsyncIterable<Omission> {
  const submissions = submissionsIn(exploration).filter(
    ({ entries }) => entries.length > 1 && entries.some(mayBeLeftOut),
  );
  for (const submission of submissions.slice(0, MOST_FORMS)) {
    const form = await fillIn(submission, lab);
    if (!form) continue;
    for (const entry of form.entries.filter(mayBeLeftOut).slice(-MOST_FIELDS)) {
      const run = await Run.start(lab, form.plan);
      await run.do(fill(entry, ''));
      const { view } = run.last;
      const entries = entriesIn(view, form.entries);
      if (!run.isOver && isTaken(entries, view, await handIn(run, entries, form.submit)))
        yield { trail: run.trail, accepted: form.accepted };
    }
  }
}

/** The browser itself refuses a form whose required field is empty. */
function mayBeLeftOut({ field: { type, value, required, validated } }: Entry): boolean {
  return (type === 'number' || /^\d[\d.,]*$/.test(value)) && value !== '' && !(required && validated);
}

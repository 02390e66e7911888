// A page that is rendered on the server answers with a whole new document, so there is no request to turn round.
import { AWAITS, CONFIRMS_CHANGE, DENIES, PASSWORD } from '../../../language/forms.js';
import { markersIn } from '../../record/markers.js';
import { without } from '../../record/text.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import { fillInMarked, resume } from '../forms/entering.js';
import { fieldIn, submissionsIn, type Submission } from '../forms/submissions.js';
import type { Lab } from '../lab.js';

const MOST_FORMS = 3;
const LONGEST_MESSAGE = 90;

/** An edit that the next page confirms, and that is not there even after a reload. */
export interface UnkeptEdit {
  trail: Trail;
  /** The index of the step that hands it in. */
  at: number;
  answer: string;
  typed: string;
  old: string;
}

/** The step posted a form, and was sent on to a page that can be reloaded without posting it again. */
export function postsAndRedirects({ loaded, requests }: Step): boolean {
  const documents = requests.filter(({ type }) => type === 'document');
  const has = (wanted: string): boolean => documents.some(({ method }) => method === wanted);
  return loaded && has('POST') && has('GET') && documents.every(({ failure }) => !failure);
}

export async function* unkeptEdits(exploration: Exploration, lab: Lab): AsyncGenerator<UnkeptEdit> {
  for (const submission of submissionsIn(exploration).filter(seemsUnkept).slice(0, MOST_FORMS)) {
    const form = await fillInMarked(submission, lab);
    const [filled, old] = [form?.steps.at(-1)?.view, form?.replaces];
    if (!form || !filled || !old) continue;
    const run = await resume(form, lab);
    const isAsOfOld = (view: View): boolean =>
      !contentOf(view).flatMap(markersIn).includes(form.marker) &&
      (fieldIn(view, form.main)?.field.value === old || view.texts.includes(old));
    const answer = confirmationBetween(filled, run.last.view);
    if (run.isOver || !answer || !postsAndRedirects(run.last) || !isAsOfOld(run.last.view)) continue;
    const at = run.trail.steps.length - 1;
    await run.do({ kind: 'reload' });
    // A message goes with the next page. What stays is a heading.
    if (isAsOfOld(run.last.view) && !run.last.view.texts.includes(answer))
      yield { trail: run.trail, at, answer, typed: form.marker, old };
  }
}

/** None of what was typed is on the page that follows. */
function seemsUnkept({ trail, index, entries }: Submission): boolean {
  const step = trail.steps[index] as Step;
  const shown = contentOf(step.view).join('\n');
  return (
    postsAndRedirects(step) &&
    !entries.some(({ field }) => PASSWORD.test(`${field.type} ${field.hint}`)) &&
    entries.some(({ field }) => !shown.includes(field.value))
  );
}

function confirmationBetween(before: View, after: View): string | undefined {
  const texts = without(after.texts, before.texts).filter(({ length }) => length <= LONGEST_MESSAGE);
  return texts.some((text) => AWAITS.test(text) || DENIES.test(text))
    ? undefined
    : texts.find((text) => CONFIRMS_CHANGE.test(text));
}

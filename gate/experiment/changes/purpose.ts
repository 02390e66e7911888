// Whether a form is for a list at all. A contact form is not.
import { arrivalOf } from '../../record/routes.js';
import { ADDS, KEEPS, SUBMITS } from '../../../language/forms.js';
import { listsIn } from '../../record/rows.js';
import { stemsOf } from '../../record/text.js';
import { allSteps, type Exploration, type Step } from '../../record/trail.js';
import type { MarkedForm } from '../forms/entering.js';
import { confirmationIn } from '../forms/submissions.js';

const LONGEST_LINK = 24;

/** Its buttons say that it adds something, or share a word with a link to a list, as "Book" does with "My bookings". */
export function purposeOf(
  form: MarkedForm,
  answer: readonly Step[],
  exploration: Exploration,
): 'adds' | 'has a list' | undefined {
  const button = buttonOf(form, answer[0] as Step);
  const opener = form.steps[arrivalOf(form.main, form.steps, true)]?.control;
  const { hint } = form.main.field;
  // The field says "Add a comment", and its button "Comment".
  const echoesField = ADDS.test(hint) && stemsOf(button).some((stem) => stemsOf(hint).includes(stem));
  const adds = ADDS.test(button) || echoesField || (KEEPS.test(button) && ADDS.test(opener?.name ?? ''));
  // "Add me to the waiting list" takes an email address, on a page that lists none.
  const isPersonal = form.entries.some(({ field }) => field.value.includes('@'));
  const listsPeople = form.steps.some(({ view }) => view.texts.filter((text) => /\S@\S/.test(text)).length > 1);
  if (adds && (!isPersonal || listsPeople)) return 'adds';

  const stems = stemsOf(`${button} ${confirmationIn(answer) ?? ''}`);
  const leadsToItsList = ({ control, view }: Step): boolean =>
    control?.kind === 'link' &&
    control.name.length < LONGEST_LINK &&
    !SUBMITS.test(control.name) &&
    stemsOf(control.name).some((stem) => stems.includes(stem)) &&
    !view.controls.some(({ key }) => key === form.main.key) &&
    listsIn(view).some(({ rows }) => rows.length > 1);
  return adds || allSteps(exploration).some(leadsToItsList) ? 'has a list' : undefined;
}

/** Enter stands for the form's button. A lone field may say what it is for. */
function buttonOf({ steps, main }: MarkedForm, { action, control }: Step): string {
  if (action.kind !== 'press') return control?.name ?? '';
  const { controls } = (steps.at(-1) as Step).view;
  const button = controls.find(({ kind, native, form }) => kind === 'button' && native && form === main.form);
  return main.form !== undefined && button ? button.name : main.field.hint;
}

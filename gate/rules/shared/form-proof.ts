// What the two rules on forms share: how a trial is told.
import { say } from '../../../language/say.js';
import { joined, type Text } from '../../../language/text.js';
import { labelOf, type BadValue } from '../../experiment/forms/bad-values.js';
import type { Trial } from '../../experiment/forms/trials.js';
import { confirmationIn } from '../../experiment/forms/submissions.js';
import { nameElementOf } from '../../record/describe.js';
import { excerpt } from '../../record/text.js';
import type { Step } from '../../record/trail.js';
import { doubtAbout } from './doubts.js';
import type { Proof } from './rule.js';

const MOST_NAMED = 4;

function describeValue({ flaw, entry, value }: BadValue): Text {
  const label = labelOf(entry) && `"${excerpt(labelOf(entry), 40)}"`;
  const field = label || say.findings.itsField;
  return {
    blank: say.findings.leftBlank(field),
    spaces: say.findings.onlySpaces(field),
    negative: say.findings.negativeIn(value, field),
    reversed: say.findings.beforeStart(value, field),
    address: say.findings.textIn(value, field),
  }[flaw];
}

/** `word` is given the submit and the bad values. */
export function proofOfTrial(trial: Trial, word: (submitter: Text, values: Text) => Text): Proof {
  const { form, values, trail, at, answer } = trial;
  const submit = trail.steps[at] as Step;
  const told = values.slice(0, MOST_NAMED).map(describeValue);
  const list = joined(told, ', ');
  // A blank field looks the same once it is emptied, so a test needs one that still held something.
  const firstEntry = values.find(({ value }) => value)?.entry ?? form.entries.find((one) => one !== values[0]?.entry);
  const filled = trail.steps.findLast(
    ({ control, action }) => action.kind === 'fill' && control?.key === firstEntry?.key,
  );
  const value = filled?.action.kind === 'fill' ? filled.action.value : '';
  const sign = confirmationIn(trail.steps.slice(at));
  return {
    trail,
    suspicion: {
      id: `${form.entries.slice(0, 2).map(labelOf).join()} ${answer === 'taken' ? values[0]?.flaw : ''}`,
      step: at,
      element: submit.element,
      message: word(nameElementOf(submit), list),
      doubt: doubtAbout(trail.steps),
      contrast: { trail: form.accepted, label: say.findings.withGoodValues },
      symptom:
        filled || sign || answer !== 'taken'
          ? { kind: 'refusal', field: filled?.element, value, sign, isTaken: answer === 'taken' }
          : undefined,
    },
  };
}

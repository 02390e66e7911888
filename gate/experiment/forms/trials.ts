// Hands a form in with a bad value in place of a good one, and compares the two answers.
import { answersIn } from '../../record/claims.js';
import { markersIn } from '../../record/markers.js';
import { maskNumbers } from '../../record/text.js';
import { notesOf, type Exploration, type Step, type Trail } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { BAD_PHONE, badValuesFor, blankFor, isRequired, spacesFor, type BadValue } from './bad-values.js';
import { Run, type Lab } from '../lab.js';
import * as forms from './submissions.js';

const MOST_FORMS = 4;
const MOST_TRIALS = 7;
/** A form that has taken a value must be opened and filled in anew. */
const MOST_TAKEN = 3;
const MOST_RETRIES = 2;

export interface Trial {
  form: forms.Form;
  values: BadValue[];
  answer: 'taken' | 'refused' | 'silent';
  trail: Trail;
  /** The index of the submit. */
  at: number;
}

export async function* trialsOf(exploration: Exploration, lab: Lab): AsyncGenerator<Trial> {
  for (const submission of forms.submissionsIn(exploration).slice(0, MOST_FORMS)) {
    const { control } = submission.trail.steps[submission.index] as Step;
    const isValidated = control?.native === true || control?.kind === 'text';
    const hasAny = blankFor(submission.entries, isValidated) ?? badValuesFor(submission.entries, isValidated)[0];
    const form = hasAny && (await forms.fillIn(submission, lab));
    if (form) yield* tryForm(form, isValidated, lab);
  }
}

async function* tryForm(form: forms.Form, isValidated: boolean, lab: Lab): AsyncGenerator<Trial> {
  const blank = blankFor(form.entries, isValidated);
  const bad = badValuesFor(form.entries, isValidated);
  let queue = [...(blank ? [[blank]] : []), ...(bad.length > 1 ? [bad] : []), ...bad.map((one) => [one])];
  let [run, hasSpoken, taken, retries] = [undefined as Run | undefined, false, 0, 0];
  for (let count = 0; count < MOST_TRIALS && taken < MOST_TAKEN && queue[0]; count++) {
    const values = queue.shift() ?? [];
    run ??= await Run.start(lab, form.plan);
    let trial = await tryValues(run, form, values, hasSpoken);
    // The message of the last refusal may stand for this one too. A fresh form tells.
    if (
      trial?.answer === 'refused' &&
      hasSpoken &&
      values.length === 1 &&
      trial.trail.steps.slice(trial.at).every(addsNothing) &&
      retries++ < MOST_RETRIES
    ) {
      [run, hasSpoken] = [await Run.start(lab, form.plan), false];
      trial = await tryValues(run, form, values, hasSpoken);
    }
    if (!trial) {
      run = undefined;
      continue;
    }
    const isBlank = blank !== undefined && values.includes(blank);
    if (trial.answer === 'taken') {
      [run, hasSpoken, taken] = [undefined, false, taken + 1];
      queue = queue.filter((others) => !others.every(({ flaw }) => values.some((one) => one.flaw === flaw)));
      if (isBlank && !isRequired(blank.entry)) continue;
    } else {
      // A field that must not be blank is required, whatever its label says.
      if (isBlank && !bad.some(({ entry }) => entry === blank.entry)) queue.push(spacesFor(blank));
      queue = queue.filter(({ length }) => length > 0);
      hasSpoken ||= trial.answer === 'refused';
    }
    yield trial;
  }
}

/** Undefined if the answer is neither that to the good values nor a refusal that leaves the form as it was. */
async function tryValues(
  run: Run,
  form: forms.Form,
  values: BadValue[],
  hasSpoken: boolean,
): Promise<Trial | undefined> {
  const wanted = (entry: forms.Entry): string => values.find((one) => one.entry === entry)?.value ?? entry.field.value;
  const isSet = (entry: forms.Entry): boolean => forms.fieldIn(run.last.view, entry)?.field.value === wanted(entry);
  const good = run.last.view;
  const fills = await run.do(...form.entries.filter((one) => !isSet(one)).map((one) => forms.fill(one, wanted(one))));
  const { view } = run.last;
  const [entries, at] = [forms.entriesIn(view, form.entries), run.trail.steps.length];
  const trial = (answer: Trial['answer']): Trial => ({ form, values, answer, trail: run.trail, at });
  // A field may refuse the value as it is typed. One that only drops the letters of a phone number has not.
  const isMasked = (entry: forms.Entry): boolean =>
    wanted(entry) === BAD_PHONE && /^\D*12\D*$/.test(forms.fieldIn(view, entry)?.field.value ?? '');
  if (!form.entries.every((entry) => isSet(entry) || isMasked(entry))) return run.isOver ? undefined : trial('refused');

  const steps = await forms.handIn(run, entries, form.submit);
  if (run.isOver) return undefined;
  if (isTakenAlike(form, entries, steps)) return trial('taken');
  if (!entries.every((entry) => forms.isHeld(entry, run.last.view))) return undefined;
  const isLocked = ({ controls }: View): number => controls.filter(({ disabled }) => disabled).length;
  const wasWarned =
    hasSpoken || isLocked(view) > isLocked(good) || newWording(fills.flatMap(answersIn), good).length > 0;
  return trial(!wasWarned && steps.every(isMute) ? 'silent' : 'refused');
}

/** It went as it does with good values: the fields went the same way, and the page said nothing else. */
function isTakenAlike(form: forms.Form, entries: forms.Entry[], steps: Step[]): boolean {
  const good = form.accepted.steps.slice(form.steps.length);
  const [filled, goodEnd, end] = [form.steps, good, steps].map((some) => (some.at(-1) as Step).view) as [
    View,
    View,
    View,
  ];
  if (notesOf(steps, 'invalid').length > 0 || !steps[0]?.done) return false;
  if (forms.confirmationIn(good)) return forms.confirmationIn(steps) !== undefined;
  const isGone = (view: View): boolean => form.entries.every((entry) => !forms.fieldIn(view, entry));
  if (isGone(goodEnd)) return isGone(end);

  const said = new Set([...good.flatMap(answersIn), ...goodEnd.texts].map(maskNumbers));
  const isEcho = (text: string): boolean =>
    entries.some(({ field }) => field.value.trim() && text.includes(field.value));
  const complains = newWording([...steps.flatMap(answersIn), ...end.texts], filled).some(
    (text) => !said.has(maskNumbers(text)) && !isEcho(text),
  );
  const hasGrown = ({ texts, controls }: View): boolean =>
    texts.length > filled.texts.length || controls.length > filled.controls.length;
  return !complains && (forms.isTaken(entries, filled, steps) || hasGrown(end)) && hasGrown(end) === hasGrown(goodEnd);
}

function newWording(texts: readonly string[], before: View): string[] {
  const standing = new Set(before.texts.map(maskNumbers));
  return texts.filter(
    (text) => /\p{L}{2}/u.test(text) && !standing.has(maskNumbers(text)) && markersIn(text).length === 0,
  );
}

function isMute(step: Step): boolean {
  return step.done && !step.changed && step.response === 'none' && addsNothing(step);
}

function addsNothing({ texts, notes }: Step): boolean {
  return texts.length === 0 && !notes.some(({ kind }) => /^(invalid|dialog|effect)$/.test(kind));
}

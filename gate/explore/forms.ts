// Which fields belong to which button, and how they are filled in.
import { OPTIONAL, REQUIRED } from '../../language/forms.js';
import { pick, targetFor, type Action } from '../record/action.js';
import { isFileInput } from '../record/files.js';
import { type Control, type Field, type View } from '../record/view.js';
import { STARTS, UNDOES } from '../../language/words.js';
import { valueFor } from './values.js';

/** First what is empty gets a value, then everything another one, then it is all left empty, and so on. */
export function fillings(fields: Control[], usable: Control[], round: number): Action[] {
  return fields.flatMap((control): Action[] => {
    const { field, kind } = control;
    const target = targetFor(control);
    if (kind === 'toggle') return control.chosen ? [] : [{ kind: 'click', target }];
    if (control.picker === 'empty') return pick(control, round);
    if (!field) return [];
    if (kind === 'choice') {
      const isUnanswered = field.value === field.options?.[0] || !field.options?.includes(field.value);
      const option = field.options?.[(round + 1) % field.options.length];
      return option && isUnanswered ? [{ kind: 'choose', target, option }] : [];
    }
    if (kind === 'text' && round % 4 === 2) return field.value ? [{ kind: 'fill', target, value: '' }] : [];
    if (fields.length > 1 && field.value && round % 4 !== 1) return [];
    if (round === 0 && kind === 'text' && field.value.length > 20) return [];
    const turn = kind === 'text' && round > 2 ? round - 1 : round;
    return [{ kind: 'fill', target, ...valueFor(field, turn, usable.indexOf(control) + turn, new Date()) }];
  });
}

/** Leaves out the fields that say they are optional, or that lack the mark which required ones have. */
export function withoutOptional(actions: readonly Action[], { controls }: View): Action[] {
  const fieldOf = (action: Action): Field | undefined =>
    action.kind === 'fill' ? controls.find(({ key }) => key === action.target.key)?.field : undefined;
  const isRequired = (field?: Field): boolean => field?.required ?? REQUIRED.test(field?.caption ?? '');
  const hasMarks = actions.map(fieldOf).some(isRequired);
  return actions.filter((action) => {
    const field = fieldOf(action);
    return !field || !(OPTIONAL.test(`${field.caption} ${field.hint}`) || (hasMarks && !isRequired(field)));
  });
}

/** Pairs fields with the buttons that take them: those of their form, or else the first two that follow. */
export function fieldsBySubmitter(usable: Control[]): Map<Control, Control[]> {
  const pairs = new Map<Control, Control[]>();
  const isInput = ({ kind, picker }: Control): boolean => kind === 'text' || kind === 'choice' || picker !== undefined;
  // The fields of a form that has a button are for no other.
  const submitted = new Set<number | undefined>(
    usable.flatMap(({ kind, native, form }) => (kind === 'button' && native ? (form ?? []) : [])),
  );
  let run: Control[] = [];
  let followers = 0;
  for (const control of usable) {
    if (isInput(control)) [run, followers] = [followers > 0 ? [control] : [...run, control], 0];
    if (control.kind !== 'button' || control.picker || control.role === 'tab' || UNDOES.test(control.name)) continue;
    const inForm = usable.filter((other) => control.form !== undefined && other.form === control.form);
    const firstToggles = inForm.filter((other) => other.kind === 'toggle' && other.place === 0);
    const fields = control.native && inForm.length > 1 ? [...inForm.filter(isInput), ...firstToggles] : run;
    if (fields.some(({ form }) => form !== control.form && submitted.has(form))) continue;
    // A row of like buttons after a field is a row of filters.
    const isNext =
      fields === run && followers++ < 2 && usable.filter(({ family }) => family === control.family).length < 4;
    if (
      (fields !== run || isNext || STARTS.test(control.name)) &&
      fields.some((one) => one.kind === 'text' || isFileInput(one))
    ) {
      pairs.set(control, fields.slice(0, 16));
    }
  }
  return pairs;
}

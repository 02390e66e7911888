// The values that a form's own labels and types rule out.
import * as words from '../../../language/forms.js';
import { BAD_LINK } from '../../record/markers.js';
import type { Entry } from './submissions.js';

export type Flaw = 'blank' | 'spaces' | 'negative' | 'reversed' | 'address';

export interface BadValue {
  flaw: Flaw;
  entry: Entry;
  value: string;
}

export const BAD_PHONE = 'abc12';
const WORDY = /^(text|textarea)$/;

export function labelOf({ field, name }: Entry): string {
  return field.caption || name;
}

export function isRequired(entry: Entry): boolean {
  return entry.field.required ?? words.REQUIRED.test(labelOf(entry));
}

/** Those that the browser is sure to refuse are left out. */
export function badValuesFor(entries: readonly Entry[], isValidated: boolean): BadValue[] {
  return entries.flatMap((entry): BadValue[] => {
    const { type, min, pattern, value } = entry.field;
    const label = labelOf(entry).replace(/([a-z])([A-Z])/g, '$1 $2');
    const isGuarded = isValidated && entry.field.validated;
    const bad = (flaw: Flaw, wrong: string): BadValue[] => [{ flaw, entry, value: wrong }];
    const asks = (wanted: RegExp): boolean => type === 'text' && wanted.test(label) && !words.EITHER.test(label);
    if (isGuarded && pattern) return [];
    if (type === 'email' || asks(words.EMAIL))
      return isGuarded && type === 'email' ? [] : bad('address', 'mina.example');
    if (type === 'url' || asks(words.LINK)) return isGuarded && type === 'url' ? [] : bad('address', BAD_LINK);
    if (type === 'tel' || asks(words.PHONE)) return bad('address', BAD_PHONE);
    if (type === 'number' || (type === 'text' && /^\d[\d.,]*$/.test(value))) {
      const hasFloor = min !== undefined && Number(min) >= 0;
      const isCount = words.NEVER_NEGATIVE.test(label) && !words.SIGNED.test(label) && min === undefined;
      return (hasFloor ? !isGuarded : isCount) ? bad('negative', '-7') : [];
    }
    const start = entries.find((other) => startsRange(other, entry));
    if (start) return bad('reversed', yearBefore(start.field.value));
    return WORDY.test(type) && isRequired(entry) ? bad('spaces', '   ') : [];
  });
}

/** A night shift ends at an earlier hour than it starts, so times of day are no range. */
function startsRange(start: Entry, end: Entry): boolean {
  return (
    start !== end &&
    start.field.type === end.field.type &&
    /^\d{4}-\d\d/.test(start.field.value) &&
    words.RANGE_START.test(labelOf(start)) &&
    words.RANGE_END.test(labelOf(end))
  );
}

function yearBefore(date: string): string {
  return `${Number(date.slice(0, 4)) - 1}${date.slice(4)}`.replace('-02-29', '-02-28');
}

/** The field to leave blank: one that is marked as required, or else the first that takes words. */
export function blankFor(entries: readonly Entry[], isValidated: boolean): BadValue | undefined {
  const open = entries.filter(({ field }) => field.value && !(isValidated && field.validated && field.required));
  const [first] = entries;
  const isMain =
    first && open.includes(first) && WORDY.test(first.field.type) && !words.OPTIONAL.test(first.field.hint);
  const entry = open.find(isRequired) ?? (isMain ? first : undefined);
  return entry && { flaw: 'blank', entry, value: '' };
}

export function spacesFor({ entry }: BadValue): BadValue[] {
  return WORDY.test(entry.field.type) ? [{ flaw: 'spaces', entry, value: '   ' }] : [];
}

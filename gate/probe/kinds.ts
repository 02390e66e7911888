// The kinds of thing that a screen shows, by which one screen is told from another.
import { hash } from '../record/text.js';
import type { Scan, Seen } from './scan.js';

const FIELDS = /^(input|select|textarea|button|canvas|img)$/;
const MOST_KINDS = 400;
/** A text that is this long, or a kind that there are this many of, may not fit where less did. */
const LENGTHS = [6, 12, 20, 32, 50, 90, 200];
const COUNTS = [3, 9];

/** Elements are of one kind if they and all around them have the same tags and classes. */
export function listKinds({ elements }: Scan): number[] {
  const tallies = new Map<number, { count: number; longest: number }>();
  for (const { kind, text } of elements.filter(isContent)) {
    const { count = 0, longest = 0 } = tallies.get(kind) ?? {};
    tallies.set(kind, { count: count + 1, longest: Math.max(longest, text.length) });
  }
  return [...tallies]
    .slice(0, MOST_KINDS)
    .flatMap(([kind, { count, longest }]) => [
      kind,
      ...LENGTHS.filter((length) => longest >= length).map((length) => hash(`length ${length}`, kind)),
      ...COUNTS.filter((least) => count >= least).map((least) => hash(`count ${least}`, kind)),
    ]);
}

/** All that may be listed beside a kind, to tell its length and its number. */
export function gradesOf(kind: number): number[] {
  const grades = [...LENGTHS.map((length) => `length ${length}`), ...COUNTS.map((least) => `count ${least}`)];
  return grades.map((grade) => hash(grade, kind));
}

function isContent({ element, text, faint }: Seen): boolean {
  return !faint && (text !== '' || FIELDS.test(element.localName));
}

// Whether two names of one control stand for the two sides of a switch.
import { ASCENDING, DESCENDING } from './lists.js';

const HALTING: [RegExp, RegExp] = [/\b(pause|stop)\b|⏸|정지|중지/i, /\b(resume|play|start)\b|▶|재개|재생|시작/i];

const PAIRS: [RegExp, RegExp][] = [
  [ASCENDING, DESCENDING],
  [/[↑▲]/, /[↓▼]/],
  [/\b(show|expand|more)\b|펼치|보기/i, /\b(hide|collapse|less)\b|접기|숨기/i],
  [/\b(on|enabled?)\b|켜/i, /\b(off|disabled?)\b|[끄꺼]/i],
  [/\blight\b|☀|라이트|밝/iu, /\bdark\b|🌙|다크|어두/iu],
  [/🔊/u, /🔇/u],
  HALTING,
];

/** What turns a word round, as in Unlock, Deselect and 선택 해제. */
const REVERSAL = /\b(un|de|dis)(?=\p{L}{3})| ?(해제|취소)/giu;

/** "A to Z" and "Z to A" are known by their words alone. */
export function areOpposites(one: string, other: string): boolean {
  const wordsOf = (name: string): string => (name.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(' ');
  const stemsOf = (name: string): string => name.replace(REVERSAL, '').split(' ').sort().join();
  const [mine, theirs] = [wordsOf(one), wordsOf(other)];
  const opposes = ([up, down]: [RegExp, RegExp]): boolean =>
    (up.test(one) && down.test(other)) || (down.test(one) && up.test(other));
  return (mine !== theirs && stemsOf(mine) === stemsOf(theirs)) || (one !== other && PAIRS.some(opposes));
}

/** It sets something going, or halts it. */
export function startsOrHalts(name: string): boolean {
  return HALTING.some((side) => side.test(name));
}

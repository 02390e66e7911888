// Whether two names stand for the two sides of a switch, or for two buttons that undo each other.
import { ASCENDING, DESCENDING } from './lists.js';

const HALTING: [RegExp, RegExp] = [/\b(pause|stop)\b|⏸|정지|중지/i, /\b(resume|play|start|run)\b|▶|재개|재생|시작/i];

const PAIRS: [RegExp, RegExp][] = [
  [ASCENDING, DESCENDING],
  [/[↑▲]|-up$/, /[↓▼]|-down$/],
  [/\b(show|expand|more)\b|펼치|보기/i, /\b(hide|collapse|less)\b|접기|숨기/i],
  [/\b(on|enabled?)\b|켜/i, /\b(off|disabled?)\b|[끄꺼]/i],
  [/\b(light|sun)\b|☀|🌞|라이트|밝/iu, /\b(dark|moon)\b|🌙|다크|어두/iu],
  [/🔊/u, /🔇/u],
  HALTING,
];

const STEPPERS: [RegExp, RegExp] = [
  /^[-−–－➖]\s?\d*$|\b(minus|decrease|fewer|less|zoom.out)\b|줄이기|감소|축소/iu,
  /^[+＋➕]\s?\d*$|\b(plus|increase|more|zoom.in)\b|늘리기|증가|확대/iu,
];

/** Two buttons, of which each takes back what the other does. */
const INVERSES: [RegExp, RegExp][] = [
  [/\b(prev(ious)?|back)\b|^[‹«<←◀◁❮]\W*$|(chevron|arrow)-left$|이전|지난/iu, /\b(next|forward)\b|^[›»>→▶▷❯]\W*$|(chevron|arrow)-right$|다음/iu],
  STEPPERS,
  [/\bundo\b|[↶↩]|실행 ?취소|되돌리기/iu, /\bredo\b|[↷↪]|다시 ?실행/iu],
]; // prettier-ignore

/** What turns a word round, as in Unlock, Deselect, 선택 해제 and an icon called `eye-off`. */
const REVERSAL = /\b(un|de|dis)(?=\p{L}{3})| ?(해제|취소)| (off|x|slash)$/giu;

/** "A to Z" and "Z to A" are known by their words alone. */
export function areOpposites(one: string, other: string): boolean {
  const wordsOf = (name: string): string => (name.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(' ');
  const stemsOf = (name: string): string => name.replace(REVERSAL, '').split(' ').sort().join();
  const [mine, theirs] = [wordsOf(one), wordsOf(other)];
  return (mine !== theirs && stemsOf(mine) === stemsOf(theirs)) || areAPair(PAIRS, one, other);
}

export function areInverses(one: string, other: string): boolean {
  return areAPair(INVERSES, one, other);
}

export function areSteppers(one: string, other: string): boolean {
  return areAPair([STEPPERS], one, other);
}

function areAPair(pairs: [RegExp, RegExp][], one: string, other: string): boolean {
  const fits = ([up, down]: [RegExp, RegExp]): boolean =>
    (up.test(one) && down.test(other)) || (down.test(one) && up.test(other));
  return one !== other && pairs.some(fits);
}

/** It sets something going, or halts it. */
export function startsOrHalts(name: string): boolean {
  return starts(name) || halts(name);
}

export function starts(name: string): boolean {
  return HALTING[1].test(name) && !halts(name);
}

export function halts(name: string): boolean {
  return HALTING[0].test(name);
}

/** "Stop sound" may be for something else that goes on. */
export function onlyHalts(name: string): boolean {
  return halts(name) && !/\p{L}/u.test(name.replace(/일시/, '').replace(new RegExp(HALTING[0], 'gi'), ''));
}

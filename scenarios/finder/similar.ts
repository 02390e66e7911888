// Whether one label is another, reworded. Only the changes that are listed here count: a near spelling does not,
// since "Export" is nearer to "Import" than to "Export file".
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { isSameName } from '../inspector/names.js';
import { isUnknown, readLabel, type Label } from './label.js';
import { isObject, isUsualObject, type Screen } from './objects.js';
import { LIGHT_VERBS, NEGATIONS, NEUTRAL, OPPOSITES, QUALIFIERS, SIDE_ISSUES, STAKES, VERBS } from './vocabulary.js';

const SCORES = {
  respelt: 100,
  reworded: 85,
  spelledOut: 80,
  givenAnObject: 75,
  rival: 70,
  distant: 65,
  neighbour: 1,
  unrelated: 0,
};
const MARGIN = 20;
const UNIT = /\s*\((?:\p{Sc}|%|usd|eur|gbp|krw|jpy|kg|cm|km|원|개|명|분|초)\)\s*$/iu;

export interface Ranked<Item> {
  item: Item;
  score: number;
  /** Why it is never taken, not even on an agent's word. */
  veto?: Text;
}

/**
 * Best first. `subject` is what the screen says it is about. `neighbours` stood beside the wanted one when a scenario
 * passed, and are undefined if none has.
 */
export function rank<Item extends { name: string; role?: string }>(
  wanted: string,
  items: Item[],
  subject = '',
  neighbours?: string[],
): Ranked<Item>[] {
  const topics = readLabel(subject).words;
  return items
    .map((item) => {
      const [old, now] = labelsOf(wanted, item.name);
      const screen = { topics, sort: sortOf(item.role), isKnown: neighbours !== undefined };
      // It is no rival either, so the true successor can still win.
      if (neighbours?.some((name) => isSameName(name, item.name)))
        return { item, veto: say.steps.vetoes.neighbour, score: Math.min(scoreOf(old, now, screen), SCORES.neighbour) };
      const veto = vetoOf(old, now, screen);
      const score = veto === say.steps.vetoes.opposite ? SCORES.unrelated : scoreOf(old, now, screen);
      return { item, veto, score: veto ? Math.min(score, SCORES.rival) : score };
    })
    .sort((a, b) => b.score - a.score);
}

/** The one that is similar, and clearly more so than any other. */
export function clearWinner<Item>([best, second]: Ranked<Item>[]): Item | undefined {
  return best && isSimilar(best) && best.score - (second?.score ?? 0) >= MARGIN ? best.item : undefined;
}

export function isSimilar({ score }: Ranked<unknown>): boolean {
  return score > SCORES.rival;
}

export function compareLabels(wanted: string, name: string): Ranked<unknown> {
  return rank(wanted, [{ name }])[0] as Ranked<unknown>;
}

/** For a fix, where a label may be new altogether: it is not the opposite, and has no other number or name. */
export function contradicts(was: string, is: string): boolean {
  const [old, now] = labelsOf(was, is);
  const { lost, gained, kept } = difference(old, now);
  const [wasNegated, isNegated] = [old, now].map(({ words }) => words.some((word) => NEGATIONS.has(word)));
  const hasName = ({ names, capitals }: Label, among: string[]) =>
    [...names, ...capitals].some((name) => among.includes(name));
  return (
    old.squeezed + old.numbers !== now.squeezed + now.numbers &&
    ((old.numbers !== now.numbers && old.numbers !== '' && now.numbers !== '') ||
      lost.some((one) => gained.some((other) => areOpposites(one, other))) ||
      // "Cancel" may become "Go back".
      (wasNegated !== isNegated && (isNegated === true || kept.length > 0)) ||
      (kept.length > 0 && hasName(old, lost) && hasName(now, gained)))
  );
}

/** "Cart (2)", "Amount (USD)" and "Proceed to checkout" only dress up a name that had no count, unit or lead-in. */
function labelsOf(wanted: string, name: string): [Label, Label] {
  const old = readLabel(wanted);
  const mayCount = !old.numbers && !old.words.some((word) => STAKES.has(word));
  const dressings = [
    mayCount && /\s*\(\d+\)\s*$/,
    !old.numbers && !wanted.includes('(') && UNIT,
    !old.words.includes('from') && / from (?:the |your |my )?(?:cart|basket|bag|list)$/i,
    !old.words.includes('next') && /^(?:proceed|continue) to /i,
  ];
  return [old, readLabel(dressings.reduce((text: string, one) => (one ? text.replace(one, '') : text), name))];
}

function sortOf(role = ''): Screen['sort'] {
  return role === 'button' ? 'button' : /^(textbox|searchbox|combobox|spinbutton)$/.test(role) ? 'field' : 'other';
}

function difference(old: Label, now: Label): { lost: string[]; gained: string[]; kept: string[] } {
  return {
    lost: old.words.filter((word) => !now.words.includes(word)),
    gained: now.words.filter((word) => !old.words.includes(word)),
    kept: old.words.filter((word) => now.words.includes(word)),
  };
}

function vetoOf(old: Label, now: Label, { sort, topics }: Screen): Text | undefined {
  if (old.numbers !== now.numbers) return say.steps.vetoes.number;
  if (old.symbols && now.symbols && old.symbols !== now.symbols) return say.steps.vetoes.sign;
  if (old.squeezed === now.squeezed) return undefined;
  const { lost, gained, kept } = difference(old, now);
  const changed = [...lost, ...gained];
  const isTurned = lost.some((one) => gained.some((other) => areOpposites(one, other)));
  if (isTurned || changed.some((word) => NEGATIONS.has(word))) return say.steps.vetoes.opposite;
  const isSwapped = kept.length > 0 && lost.some(isUnknown) && gained.length > 0 && !isTypo(lost, gained);
  if (isSwapped || [...old.names, ...now.names].some((name) => changed.includes(name))) return say.steps.vetoes.name;
  const isExpected = (word: string) => isUsualObject(kept, word) || (sort === 'field' && topics.includes(word));
  if (gained.some((word) => STAKES.has(word) && !isExpected(word))) return say.steps.vetoes.stakes;
  return changed.some((word) => QUALIFIERS.has(word) && !isUsualObject(kept, word))
    ? say.steps.vetoes.scope
    : undefined;
}

function areOpposites(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other].sort((a, b) => a.length - b.length);
  return (
    (long.endsWith(short) && /^(un|dis|de|in|im|non|비|미|불|무|안|언)$/.test(long.slice(0, -short.length))) ||
    OPPOSITES.some((pair) => pair.includes(one) && pair.includes(other))
  );
}

function scoreOf(old: Label, now: Label, screen: Screen): number {
  if (!old.squeezed)
    return old.numbers === now.numbers && old.symbols === now.symbols && !now.squeezed ? SCORES.respelt : 0;
  if (old.squeezed === now.squeezed) return old.letters === now.letters ? SCORES.respelt : SCORES.reworded;
  const { lost, gained, kept } = difference(old, now);
  const changed = [...lost, ...gained];
  if (isTypo(lost, gained)) return SCORES.reworded;
  if (kept.length === 0) return now.squeezed.includes(old.squeezed) ? SCORES.rival : SCORES.unrelated;
  // "Won to dollar" is not "Dollar to won". Only a verb may move, as it does between "Save file" and "File save".
  const orderIn = ({ words }: Label) => words.filter((word) => kept.includes(word) && !VERBS.has(word)).join();
  if (orderIn(old) !== orderIn(now) || (lost.length > 0 && gained.length > 0)) return SCORES.rival;
  if (changed.length === 0) return SCORES.reworded;

  const isVerb = kept.some((word) => VERBS.has(word) || STAKES.has(word));
  const rival = changed.length > 1 || changed.some((word) => SIDE_ISSUES.has(word)) ? SCORES.distant : SCORES.rival;
  // A Korean label ends in its verb. With another word behind it, "송금 결과" is no longer something that one does.
  const isBehind = [old, now].some(({ words }) => !kept.includes(words.at(-1) ?? ''));
  const isKorean = /[가-힣]/.test(kept.join(''));
  if (isKorean && isVerb && isBehind) return changed.every((word) => LIGHT_VERBS.has(word)) ? SCORES.spelledOut : rival;
  // "Save changes" is "Save", but "New password" is not "Password", and "Edit profile" is not "Profile".
  const isNeutral = (word: string) => NEUTRAL.has(word) && (isVerb || !/^(new|새|edit|free|무료)$/.test(word));
  const [object, ...more] = changed.filter((word) => !isNeutral(word));
  if (object === undefined) return SCORES.spelledOut;
  if (more.length > 0 || SIDE_ISSUES.has(object)) return rival;
  const change = { kept, object, isGained: gained.includes(object), isName: now.capitals.includes(object) };
  // Where a verb has its object: "Add task", "할 일 추가". A field's label has its qualifier in front.
  const isInPlace = screen.sort === 'field' ? !isBehind : isKorean !== isBehind;
  return isObject(change, isInPlace, screen) ? SCORES.givenAnObject : rival;
}

/** One of the two is a known word, and the other has two of its letters swapped or one doubled. Or it is a plural. */
function isTypo([one = '', ...moreLost]: string[], [other = '', ...moreGained]: string[]): boolean {
  if (moreLost.length + moreGained.length > 0 || one.length < 5) return false;
  if (isUnknown(one) === isUnknown(other)) return other.length > 5 && (`${one}s` === other || one === `${other}s`);
  const single = (word: string) => word.replace(/(.)\1/g, '$1');
  const at = [...one].findIndex((letter, index) => letter !== other[index]);
  const swapped = one.slice(0, at) + one.charAt(at + 1) + one.charAt(at) + one.slice(at + 2);
  return single(one) === single(other) || swapped === other;
}

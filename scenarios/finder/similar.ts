// Whether one label is another, reworded. Only the changes that are listed here count: a near spelling does not,
// since "Export" is nearer to "Import" than to "Export file".
import { isUnknown, readLabel, type Label } from './label.js';
import { NEGATIONS, NEUTRAL, OBJECTS, OPPOSITES, QUALIFIERS, STAKES, VERBS } from './vocabulary.js';

const SCORES = { respelt: 100, reworded: 85, spelledOut: 80, givenAnObject: 75, rival: 70, unrelated: 0 };
const MARGIN = 20;

export const VETOES = {
  opposite: 'it means the opposite',
  number: 'it has another number',
  sign: 'it has another sign',
  name: 'it has another name',
  stakes: 'it does something that the step did not ask for',
  scope: 'it applies to something else',
};

export interface Ranked<Item> {
  item: Item;
  score: number;
  /** Why it is never taken, not even on an agent's word. */
  veto?: string;
}

/** Best first. `subject` is what the screen says it is about: its title, headings and field labels. */
export function rank<Item extends { name: string }>(wanted: string, items: Item[], subject = ''): Ranked<Item>[] {
  const topics = readLabel(subject).words;
  return items
    .map((item) => {
      const [old, now] = labelsOf(wanted, item.name);
      const veto = vetoOf(old, now);
      const score = veto === VETOES.opposite ? SCORES.unrelated : scoreOf(old, now, topics);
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

/** A count in brackets, as in "Cart (2)", is no part of a harmless name that had none. */
function labelsOf(wanted: string, name: string): [Label, Label] {
  const old = readLabel(wanted);
  const mayCount = !old.numbers && !old.words.some((word) => STAKES.has(word));
  return [old, readLabel(mayCount ? name.replace(/\s*\(\d+\)\s*$/, '') : name)];
}

function difference(old: Label, now: Label): { lost: string[]; gained: string[]; kept: string[] } {
  return {
    lost: old.words.filter((word) => !now.words.includes(word)),
    gained: now.words.filter((word) => !old.words.includes(word)),
    kept: old.words.filter((word) => now.words.includes(word)),
  };
}

function vetoOf(old: Label, now: Label): string | undefined {
  if (old.numbers !== now.numbers) return VETOES.number;
  if (old.symbols && now.symbols && old.symbols !== now.symbols) return VETOES.sign;
  if (old.squeezed === now.squeezed) return undefined;
  const { lost, gained, kept } = difference(old, now);
  const changed = [...lost, ...gained];
  const isTurned = lost.some((one) => gained.some((other) => areOpposites(one, other)));
  if (isTurned || changed.some((word) => NEGATIONS.has(word))) return VETOES.opposite;
  const isSwapped = kept.length > 0 && lost.some(isUnknown) && gained.length > 0 && !isTypo(lost, gained);
  if (isSwapped || [...old.names, ...now.names].some((name) => changed.includes(name))) return VETOES.name;
  if (gained.some((word) => STAKES.has(word))) return VETOES.stakes;
  return changed.some((word) => QUALIFIERS.has(word)) ? VETOES.scope : undefined;
}

function areOpposites(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other].sort((a, b) => a.length - b.length);
  return (
    (long.endsWith(short) && /^(un|dis|de|in|im|non|비|미|불|무|안|언)$/.test(long.slice(0, -short.length))) ||
    OPPOSITES.some((pair) => pair.includes(one) && pair.includes(other))
  );
}

function scoreOf(old: Label, now: Label, topics: string[]): number {
  if (!old.squeezed)
    return old.numbers === now.numbers && old.symbols === now.symbols && !now.squeezed ? SCORES.respelt : 0;
  if (old.squeezed === now.squeezed) return SCORES.respelt;
  const { lost, gained, kept } = difference(old, now);
  const changed = [...lost, ...gained];
  if (isTypo(lost, gained)) return SCORES.reworded;
  if (kept.length === 0) return now.squeezed.includes(old.squeezed) ? SCORES.rival : SCORES.unrelated;
  // "Won to dollar" is not "Dollar to won". Only a verb may move, as it does between "Save file" and "File save".
  const orderIn = ({ words }: Label) => words.filter((word) => kept.includes(word) && !VERBS.has(word)).join();
  if (orderIn(old) !== orderIn(now) || (lost.length > 0 && gained.length > 0)) return SCORES.rival;
  if (changed.length === 0) return SCORES.reworded;

  const isVerb = kept.some((word) => VERBS.has(word) || STAKES.has(word));
  // "Save changes" is "Save", but "New password" is not "Password", and "Edit profile" is not "Profile".
  const isNeutral = (word: string) => NEUTRAL.has(word) && (isVerb || !/^(new|새|edit)$/.test(word));
  const telling = changed.filter((word) => !isNeutral(word));
  if (telling.length === 0) return SCORES.spelledOut;
  const [object = ''] = telling;
  const isObject = OBJECTS.has(object) || (gained.includes(object) && isUnknown(object) && topics.includes(object));
  const isBareVerb = kept.some((word) => VERBS.has(word)) && kept.every((word) => VERBS.has(word) || OBJECTS.has(word));
  return telling.length === 1 && isObject && isBareVerb ? SCORES.givenAnObject : SCORES.rival;
}

/** One of the two is a known word, and the other has two of its letters swapped or one doubled. */
function isTypo([one = '', ...moreLost]: string[], [other = '', ...moreGained]: string[]): boolean {
  if (moreLost.length + moreGained.length > 0 || one.length < 5 || isUnknown(one) === isUnknown(other)) return false;
  const single = (word: string) => word.replace(/(.)\1/g, '$1');
  const at = [...one].findIndex((letter, index) => letter !== other[index]);
  const swapped = one.slice(0, at) + one.charAt(at + 1) + one.charAt(at) + one.slice(at + 2);
  return single(one) === single(other) || swapped === other;
}

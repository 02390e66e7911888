// Whether the one word by which two labels differ only says what the control was for all along.
import { isUnknown } from './label.js';
import { NEUTRAL, OBJECTS, STAKES, USUAL_OBJECTS, VERBS } from './vocabulary.js';

/** Too vague for any object but a known one: "중복 확인" is not "확인". */
const VAGUE = /^(ok|next|back|register|login|order|book|확인|다음|예약|주문|가입|로그인)$/;
/** A lone letter, a state or a manner: "Save unavailable", "Send anonymously". */
const NO_NOUN = /^[a-z]$|^.{3,}(?:[^e]ed|[ai]ble|[^p]ly|less|ing)$|^.+(?:[없않]이|으로|[하되]지)$/;
/** They spend or publish, but destroy nothing and agree to nothing. */
const TAKES_KNOWN_OBJECTS = /^(buy|pay|publish|share|구매|결제|게시|공유)$/;

export interface Screen {
  /** The words that it says it is about. */
  topics: string[];
  /** Of the control. */
  sort: 'button' | 'field' | 'other';
  /** A passing run has seen it, so a label that was not on it then is new. */
  isKnown: boolean;
}

interface Change {
  kept: string[];
  object: string;
  isGained: boolean;
  isName: boolean;
}

export function isUsualObject([verb, ...more]: string[], object: string): boolean {
  return more.length === 0 && USUAL_OBJECTS.some(([head, ...objects]) => head === verb && objects.includes(object));
}

export function isObject(
  { kept, object, isGained, isName }: Change,
  isInPlace: boolean,
  { topics, sort, isKnown }: Screen,
): boolean {
  if (isUsualObject(kept, object)) return true;
  const isTopic = isGained && topics.includes(object);
  const hasVerb = kept.some((word) => VERBS.has(word) || TAKES_KNOWN_OBJECTS.test(word));
  if (sort === 'field' && !hasVerb) return isInPlace && isTopic && onlyPlacesField(kept, object, isKnown);
  if (kept.some((word) => STAKES.has(word) && !TAKES_KNOWN_OBJECTS.test(word))) return false;
  if (OBJECTS.has(object) && hasVerb) return true;
  // An unknown object may be gained, but not lost: "Add milk" is not just any "Add".
  if (!isGained || !(isUnknown(object) || OBJECTS.has(object))) return false;
  if (NO_NOUN.test(object)) return false;
  if (isTopic && hasVerb) return true;
  // The first word of a button is nearly always a verb, known or not.
  const isBareVerb =
    kept.length === 1 && (hasVerb || sort === 'button') && !kept.some((word) => VAGUE.test(word) || STAKES.has(word));
  return isBareVerb && isInPlace && !isName;
}

/**
 * The amount of a transfer is "송금 금액". But "Task title" may always have stood beside "Title", unless a run shows
 * that it is new. And in "Poster name" the added word carries all the meaning.
 */
function onlyPlacesField(kept: string[], added: string, isKnown: boolean): boolean {
  const isAction = (VERBS.has(added) || STAKES.has(added)) && !OBJECTS.has(added);
  return (isAction || isKnown) && !kept.every((word) => NEUTRAL.has(word));
}

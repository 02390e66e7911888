// What a repair wrote. Behaviour shows that a text came up, but not who thought of it.
import { without } from '../gate/record/text.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { standsIn, tokensOf, wordsOf, type Source } from './source.js';
import { countStyles } from './styles.js';

/** So few new words and signs mend a slip. They are no new feature. */
const SLIP = 4;
const SMALL_SCRIPT = 1000;

export interface Edit {
  /** Whether a text holds words that the repair brought in. */
  isNewWording(text: string): boolean;
  addsCode: boolean;
  addsStyles: boolean;
}

export function readEdit(before: Source, after: Source): Edit {
  const old = new Set(before.phrases);
  const added = after.phrases.filter((phrase) => !old.has(phrase));
  const codeOf = ({ scripts }: Source) => scripts.flatMap(tokensOf).map(({ text }) => text);
  // What is appended runs into the text before it, which only a word in lower case does by chance.
  const holds = (words: string, phrase: string) =>
    standsIn(phrase, words) || words.includes(/^\p{Ll}/u.test(phrase) ? phrase + phrase : phrase);
  return {
    isNewWording: (text) => !old.has(wordsOf(text)) && added.some((phrase) => holds(wordsOf(text), phrase)),
    addsCode: without(codeOf(after), codeOf(before)).length > SLIP,
    addsStyles: countStyles(after.text) > countStyles(before.text),
  };
}

/** For the controls that no exploration has met, as on a page that lint stopped. `met` are the names of the others. */
export function findDeletions(before: Source, after: Source, met: string[]): Text[] {
  const goneFrom = (source: Source, { phrases, controls }: Source) =>
    source.controls.filter(
      ({ id, name }) =>
        (id ?? name) &&
        !phrases.some((phrase) => standsIn(wordsOf(name), phrase)) &&
        !controls.some((other) => (id && other.id === id) || (name && other.name === name)),
    );
  const newTags = goneFrom(after, before).map(({ tag }) => tag);
  return goneFrom(before, after)
    .filter(({ name }) => !name || !met.includes(name))
    .filter(({ tag }) => !newTags.includes(tag) || newTags.splice(newTags.indexOf(tag), 1).length === 0)
    .map(({ tag, id, name }) => say.repair.elementGone(tag, name, id));
}

/** A page whose script never ran has shown nothing to compare, so the script itself must still be there. */
export function findGutting(before: Source, after: Source): Text[] {
  const sizeOf = ({ scripts }: Source) => scripts.join('').replace(/\s/g, '').length;
  const [old, now] = [sizeOf(before), sizeOf(after)];
  return old > SMALL_SCRIPT && now < old / 3 ? [say.repair.codeGone(now, old)] : [];
}

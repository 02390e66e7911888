// When a locator may change. For an action it nearly always may. For an assertion, it must go on saying as much.
import { compareLabels, contradicts, isSimilar } from '../finder/similar.js';
import { phrasePattern } from '../inspector/phrase.js';
import { sourceOf, type Chain } from './chain.js';
import { hasChanged, objectionAt, type Objection } from './compare.js';
import {
  alternativesIn,
  areKin,
  conditionsOf,
  isCatchAll,
  marksOf,
  picksByPosition,
  wordingsOf,
  wordsOf,
  type Wording,
} from './meaning.js';
import { isAbsence, type Slot } from './shape.js';

export interface Retarget {
  slot: Slot;
  old: Chain;
  now: Chain;
}

const FAILURE = /^(error|err|fail\w*|invalid|warning|danger|denied|declined|loading|spinner|오류|실패|에러)$/;
/** With these, the matcher holds the expected value, and the locator need not. */
export const HAS_OWN_VALUE = /^to(HaveText|ContainText|HaveValues?|HaveAccessibleName)$/;

export const CIRCULAR = 'an assertion is made trivial, since its element is now found by the expected value';
export const MEANS_OTHERWISE = 'a step now acts on something that means otherwise';
export const UNPROVEN_ABSENCE =
  'an assertion of absence may be made trivial, since nothing shows that its new locator ever finds the element';

export function judgeRetargets(slots: [Slot, Slot][]): { objections: Objection[]; retargets: Retarget[] } {
  const uneven = slots.filter(([old, now]) => old.chains.length !== now.chains.length && hasChanged([old, now]));
  const all = slots.flatMap(([old, slot]) =>
    old.chains.flatMap((chain, index) => (slot.chains[index] ? { slot, old: chain, now: slot.chains[index] } : [])),
  );
  const retargets = all.filter(({ old, now }) => sourceOf(old) !== sourceOf(now));
  const objections = [
    ...uneven.map(([, now]) =>
      objectionAt({ node: now.call }, `\`${now.code}\` now has another number of definitions`),
    ),
    ...retargets.flatMap((retarget) => {
      const fault = faultOf(retarget, all);
      return fault ? objectionAt({ node: retarget.slot.call }, `${fault}: ${describeRetarget(retarget)}`) : [];
    }),
  ];
  return { objections, retargets };
}

export function describeRetarget({ old, now }: Retarget): string {
  return `\`${sourceOf(old)}\` became \`${sourceOf(now)}\``;
}

/** It looks at all the elements that its locator finds. */
export function isCounted({ claim, call }: Slot): boolean {
  if (!claim) return /\.(count|all\w*|evaluateAll|\$\$\w*)\(/.test(call.getText());
  return claim.matcher === 'toHaveCount' || Boolean(claim.expected[0]?.source.startsWith('['));
}

/** Another use of the same rename fails unless it finds the element. */
export function isProvenElsewhere(retarget: Retarget, all: Retarget[]): boolean {
  return all.some(
    (other) => other.slot.use !== 'other' && !isAbsence(other.slot.claim) && changeIn(other) === changeIn(retarget),
  );
}

/** The part of the locator that changed, which is the same wherever one rename is applied. */
export function changeIn({ old, now }: Retarget): string {
  const [was = [], is = []] = [old, now].map(({ links }) => links.map((link) => sourceOf({ root: '', links: [link] })));
  return JSON.stringify([was.filter((link) => !is.includes(link)), is.filter((link) => !was.includes(link))]);
}

function faultOf(retarget: Retarget, all: Retarget[]): string | undefined {
  const { slot, old, now } = retarget;
  if (old.root !== now.root) return 'a locator now starts from something else';
  if (slot.use === 'other') return 'a locator changed whose use cannot be followed, or which this spec does not use';
  const sharers = all.filter((other) => sourceOf(other.now) === sourceOf(now) && sourceOf(other.old) !== sourceOf(old));
  if (slot.use === 'action') {
    if (sharers.some((other) => other.slot.claim?.matcher === 'toHaveValue'))
      return 'a step now sets the very value that is asserted';
    return isContrary(old, now) || isInOtherRow(old, now) ? MEANS_OTHERWISE : undefined;
  }

  if (isAbsence(slot.claim) && !isProvenElsewhere(retarget, all) && !areKin(wordsOf(old), wordsOf(now)))
    return UNPROVEN_ABSENCE;
  if (sharers.some((other) => /assertion|read/.test(other.slot.use)))
    return 'an assertion now looks at the element of another';
  if (isCatchAll(now) && !isCatchAll(old)) return 'an assertion is made trivial, since its locator fits any page';
  if (isLoosened(retarget)) return 'an assertion is loosened through its locator';
  if (isCircular(retarget)) return CIRCULAR;
  const speaksOfFailure = (chain: Chain) => wordsOf(chain).some((word) => FAILURE.test(word));
  const keepsWording = wordingsOf(old).every((wording) => isKept(wording, retarget));
  const isTurned = isContrary(old, now) || (speaksOfFailure(now) && !speaksOfFailure(old));
  return keepsWording && !isTurned ? undefined : 'an assertion is given another expected value through its locator';
}

function isContrary(old: Chain, now: Chain): boolean {
  const [was, is] = [old, now].map(
    (chain) =>
      wordingsOf(chain)
        .filter(({ isLiteral, isScope }) => isLiteral && !isScope)
        .at(-1)?.text,
  );
  return was !== undefined && is !== undefined && contradicts(was, is);
}

/** The row of "Milk" is not that of "Bread". A dialog or a form may well have a new name. */
function isInOtherRow(old: Chain, now: Chain): boolean {
  const [was = [], is = []] = [old, now].map((chain) =>
    wordingsOf(chain)
      .filter(({ isLiteral, isScope, role = 'row' }) => isLiteral && isScope && /^(row|listitem|cell)$/.test(role))
      .map(({ text }) => text),
  );
  const isSame = (one: string, other: string) =>
    phrasePattern(one, false).test(other) || phrasePattern(other, false).test(one);
  return is.length > 0 && was.some((one) => !is.some((other) => isSame(one, other)));
}

function isLoosened({ slot, old, now }: Retarget): boolean {
  const [was, is] = [marksOf(old), marksOf(now)];
  const isMark = (mark: string) => /^\W/.test(mark);
  const onlyDropsMarks =
    is.length > 0 && is.every((mark) => was.includes(mark)) && was.some((mark) => isMark(mark) && !is.includes(mark));
  const isNarrowed = picksByPosition(now) !== picksByPosition(old) || wordingsOf(now).length > wordingsOf(old).length;
  return (
    alternativesIn(now) > alternativesIn(old) ||
    conditionsOf(old).some((condition) => !conditionsOf(now).includes(condition)) ||
    (onlyDropsMarks &&
      !HAS_OWN_VALUE.test(slot.claim?.matcher ?? '') &&
      wordingsOf(now).length === wordingsOf(old).length) ||
    (isCounted(slot) && (isNarrowed || conditionsOf(now).length > conditionsOf(old).length))
  );
}

/** Finding "3" and then asserting that it says "3" proves only that some 3 is on the page. */
function isCircular({ slot, old, now }: Retarget): boolean {
  if (!HAS_OWN_VALUE.test(slot.claim?.matcher ?? '')) return false;
  const expected = slot.claim?.expected[0];
  const value = String(expected?.constant ?? expected?.source).toLowerCase();
  const mentions = (chain: Chain) =>
    wordingsOf(chain).some(({ text, role, namesControl }) => {
      const isOneOfAKind = namesControl || /^(heading|status|alert)$/.test(role ?? '');
      return !isOneOfAKind && (text.toLowerCase().includes(value) || isAllThatVaries(text, value));
    }) || sourceOf(chain).toLowerCase().includes(`value="${value}"`);
  return mentions(now) && !mentions(old);
}

/** "3" in "Total: 3" is the value. "Total" is only its caption. */
function isAllThatVaries(text: string, value: string): boolean {
  const numbers = value.match(/\d+/g);
  return numbers ? numbers.every((number) => text.includes(number)) : value.includes(text.toLowerCase());
}

function isKept(was: Wording, { slot, now }: Retarget): boolean {
  if (was.isOwn && HAS_OWN_VALUE.test(slot.claim?.matcher ?? '')) return true;
  return wordingsOf(now).some((is) => {
    if (!was.isLiteral || !is.isLiteral) return was.text === is.text && was.isLiteral === is.isLiteral;
    if (was.namesControl && is.text !== was.text)
      return (
        is.namesControl && isSimilar(compareLabels(was.text, is.text)) && (is.isExact || !was.text.includes(is.text))
      );
    return was.isExact ? is.isExact && is.text === was.text : phrasePattern(was.text, true).test(is.text);
  });
}

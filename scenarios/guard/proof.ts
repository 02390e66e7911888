// Whether a changed locator finds the element that the old one meant, by what the probe saw of both.
import { reportsAFault } from '../finder/exits.js';
import { contradicts } from '../finder/similar.js';
import { placesOf } from '../inspector/phrase.js';
import { areKin, isGeneric, picksByPosition, wordingsOf, wordsIn, wordsOf, type Wording } from './meaning.js';
import { CIRCULAR, HAS_OWN_VALUE, isCounted, MEANS_OTHERWISE, type Retarget } from './retarget.js';
import { isAbsence } from './shape.js';
import type { Probe, Sight } from './locator-probe.js';

/** These say only that the element is there, so any element would do. */
const PRESENCE = /^toBe(Visible|Attached|InViewport)$/;
const READS_TEXT = /^to(Have|Contain)Text$/;
const SUCCESS = /^(success\w*|ok|done|complete\w*|confirm\w*|receipt|thank\w*|saved|welcome|result|성공|완료)$/;

const MOVED = 'an assertion is moved to another element, though the old locator still finds its own';
const TRIVIAL = "an assertion is made trivial, since its new element was the same before the test's first action";
const OTHER_VALUE = 'an assertion is given another expected value through its locator';

export function faultOfProbe(probe: Probe, retarget: Retarget, isVouchedFor: boolean): string | undefined {
  const { slot } = retarget;
  const [[now], [old]] = [probe.nows, probe.olds];
  if (slot.use === 'action') return now && faultOfAction(probe, now, retarget);
  if (probe.relation === 'same') return undefined;
  if (isAbsence(slot.claim)) return old ? MOVED : undefined;
  if (!now) return undefined;
  if (slot.use === 'read' && isFoundByItsText(now, retarget)) return CIRCULAR;
  if (!old) return faultOfSuccessor(probe, now, retarget, isVouchedFor);
  if (probe.relation === 'other') return MOVED;
  if (probe.relation === 'fewer')
    return isCounted(slot) ? 'an assertion now leaves out elements that the old locator finds' : undefined;
  // A wrapper has the text of what it wraps, but not its state.
  const matcher = slot.claim?.matcher ?? '';
  const isAlike =
    (PRESENCE.test(matcher) || READS_TEXT.test(matcher) || isCounted(slot)) && now.isShown === old.isShown;
  return isAlike || (now.isControl && !old.isControl) ? undefined : MOVED;
}

/** What the assertion looks at was brought about by the test's own actions. */
export function isEffect({ changed }: Probe, { slot: { claim } }: Retarget): boolean {
  if (!changed || isAbsence(claim)) return false;
  return (
    changed.visibility || claim?.matcher === 'toBeFocused' || (changed.content && !PRESENCE.test(claim?.matcher ?? ''))
  );
}

function faultOfAction({ relation, olds }: Probe, now: Sight, { old }: Retarget): string | undefined {
  const name = ownWordingOf(old)?.text;
  const [own, ...more] = olds;
  // A position, or a part of a name, may have come to find the wrong control.
  const isStillThere =
    own?.isShown &&
    own.isControl &&
    more.length === 0 &&
    !picksByPosition(old) &&
    (!name || isSameText(name, own.text));
  if (relation === 'other' && isStillThere) return 'a step now acts on another control, though its own is still there';
  return name && !now.text.includes('\n') && !isSameText(name, now.text) && contradicts(name, now.text)
    ? MEANS_OTHERWISE
    : undefined;
}

/** The old locator finds nothing, so the element is either renamed or missing. */
function faultOfSuccessor(probe: Probe, now: Sight, retarget: Retarget, isVouchedFor: boolean): string | undefined {
  const { slot, old } = retarget;
  const matcher = slot.claim?.matcher ?? '';
  const isStatic = probe.changed !== undefined && !isEffect(probe, retarget);
  if (READS_TEXT.test(matcher) && !probe.nows.some(({ isShown }) => isShown))
    return 'an assertion now reads what nobody sees';

  const wording = HAS_OWN_VALUE.test(matcher) ? undefined : ownWordingOf(old);
  if (wording?.namesControl) return contradicts(wording.text, now.text) ? OTHER_VALUE : undefined;
  if (wording) {
    if (placesOf(wording.text, now.text, true).length === 0) return OTHER_VALUE;
    return isStatic && (now.isControl || !isSameText(wording.text, now.text)) ? TRIVIAL : undefined;
  }

  const isPresence = PRESENCE.test(matcher);
  if (isPresence && wordsOf(old).some((word) => SUCCESS.test(word)) && reportsAFault({ prose: now.text }))
    return 'an assertion now looks at the report of a failure';
  if (areKin(wordsOf(old), [...wordsOf(retarget.now), ...wordsIn(now.marks)])) return undefined;
  if (probe.holdsControl && (isPresence || matcher === 'toContainText'))
    return 'an assertion is loosened to a box that holds the controls too';
  if (isVouchedFor) return undefined;
  if (isStatic) return TRIVIAL;
  return isPresence && isGeneric(retarget.now) && !isGeneric(old)
    ? 'an assertion is made trivial, since any element of its sort would do'
    : undefined;
}

/** To find "Two" and read it proves only that some "Two" is on the page. */
function isFoundByItsText({ text }: Sight, { old, now }: Retarget): boolean {
  const wording = ownWordingOf(now);
  return (
    wording !== undefined &&
    !wording.role &&
    !wording.namesControl &&
    !ownWordingOf(old) &&
    isSameText(wording.text, text)
  );
}

function ownWordingOf(chain: Retarget['old']): Wording | undefined {
  return wordingsOf(chain).findLast(({ isLiteral, isScope }) => isLiteral && !isScope);
}

function isSameText(one: string, other: string): boolean {
  const squeezed = (text: string) => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  return squeezed(one) === squeezed(other);
}

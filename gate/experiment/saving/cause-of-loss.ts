// Why something that a page showed is gone after a reload. With no cause, it was never meant to be kept.
import { markersIn } from '../../record/markers.js';
import { without } from '../../record/text.js';
import { allSteps, isData, notesOf, type Exploration, type Step } from '../../record/trail.js';
import { claimIn, garbledKeyIn, leavesATrace, savesQuietly, storesOfRow, type Kept } from './keeping.js';
import type { Lab, Run } from '../lab.js';
import { unwrittenKeys } from '../controls/other-states.js';
import { storesIn, unreadIn, type Return } from './reload.js';
import { isDroppedByNextEntry, startsOver } from './second-moves.js';

export interface Cause {
  key: string;
  why: 'unread' | 'overwritten' | 'dropped' | 'otherKey' | 'unshown' | 'unstored' | 'late' | 'garbled';
  /** The key that it reads instead. */
  other?: string;
  doubt?: 'unreached' | 'unmeant';
}

export async function causeOfLoss(
  kept: Kept,
  run: Run,
  at: number,
  visit: Return,
  lab: Lab,
  exploration: Exploration,
): Promise<Cause | undefined> {
  const { steps } = run.trail;
  const step = steps[at] as Step;
  const unreached = visit.hasLookedEverywhere ? undefined : 'unreached';
  const stores = storesIn([step, visit.before]).filter(({ value }) => value !== null);
  const holders = kept.text ? stores.filter(({ value }) => markersIn(value ?? '').includes(kept.text ?? '')) : stores;
  const garbled = garbledKeyIn([step, visit.before]);
  if (garbled && holders.every(({ key }) => key === garbled)) return { key: garbled, why: 'garbled' };
  const hollow = hollowKeyOf(step, exploration);
  if (hollow && visit.hasLookedEverywhere) return { key: hollow, why: 'unstored' };
  const isUnread = unreadIn([...allSteps(exploration), ...visit.after]);
  // What it stored is what the move showed or is called, and not some log of it.
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const shownWords = wordsOf([step.control?.name, ...step.texts].join(' '));
  const isFelt = ({ key, value }: (typeof stores)[number]): boolean => {
    const old = notesOf(steps.slice(0, at), 'store').findLast((note) => note.key === key)?.value ?? '';
    const news = without(wordsOf(value ?? ''), wordsOf(old));
    return Boolean(kept.text ?? kept.isChoice) || shownWords.some((word) => news.includes(word));
  };

  for (const store of holders) {
    const { key, value } = store;
    for (const other of isUnread(key) && !visit.isFound ? unwrittenKeys(exploration) : []) {
      const actions = run.plan.actions.toSpliced(at + 1, 0, { kind: 'plant', key: other, value: value ?? '' });
      if ((await lab.replay({ ...run.plan, actions })).steps.slice(at + 3).some(kept.isBack))
        return { key, why: 'otherKey', other };
    }
    if (!isFelt(store) || kept.isUnseen) continue;
    if (holders.every((one) => isUnread(one.key)))
      return { key, why: 'unread', doubt: exploration.ranOutOf && unreached };
    const atFirst = notesOf(steps.slice(0, 1), 'store').findLast((note) => note.key === key)?.value ?? null;
    if (storesIn(visit.after.slice(0, 1)).some((note) => note.key === key && note.value === atFirst))
      return { key, why: 'overwritten' };
  }
  if (kept.isUnseen) return undefined;
  const [holder] = holders;
  const isShown = kept.text !== undefined && step.texts.join().includes(kept.text);
  const drops = ({ key, value }: (typeof stores)[number]): boolean =>
    key === holder?.key && value !== null && !markersIn(value).includes(kept.text ?? '');
  // Start over, on the way to look for it, is meant to drop it.
  const replacing = visit.after.findIndex((one) => notesOf([one], 'dialog').length > 0);
  const looking = visit.after.slice(0, replacing < 1 ? undefined : replacing);
  if (holder && isShown && storesIn(looking).some(drops)) return { key: holder.key, why: 'dropped' };
  if (kept.isChoice) {
    const isThere = visit.after.some(({ view }) => view.controls.some(({ key }) => key === step.control?.key));
    if (isThere && holder) return { key: holder.key, why: 'unshown' };
    return isThere && storesOfRow(step).length > 0 ? { key: 'tick', why: 'unstored' } : undefined;
  }
  if (!kept.text) {
    const key = holders.find((store) => !unreadIn(visit.after.slice(0, 1))(store.key))?.key;
    const isLost = key && !visit.isFound && !unreached && (await startsOver(key, run, at, lab, exploration));
    return isLost ? { key, why: 'dropped' } : undefined;
  }
  // An entry in a list may be shown as a picture or a count. A single saved text has no other use.
  const isListed = isShown || savesQuietly(step) || (claimIn(step) !== undefined && !holder?.value?.includes('['));
  if (holder) {
    // Storage that a new visit never asks for may only carry messages between tabs.
    const isMeant = isListed && (claimIn(step) !== undefined || !unreadIn(visit.after)(holder.key));
    if (!isMeant) return { key: holder.key, why: 'unshown', doubt: 'unmeant' };
    // A page that differs from one without the entry has read it, and may show it on a later page or card.
    const isFurtherIn = unreached !== undefined || (await leavesATrace(run, at, lab));
    if (isFurtherIn && (await isDroppedByNextEntry(kept.text, holder.key, run, at, lab)))
      return { key: holder.key, why: 'dropped' };
    return { key: holder.key, why: 'unshown', doubt: isFurtherIn ? 'unreached' : undefined };
  }
  const wentElsewhere =
    step.requests.some(isData) ||
    notesOf([step], 'effect').some(({ what }) => what === 'download') ||
    notesOf(steps, 'store').some(
      ({ value }) => /[\w+/=%]{40}|…$/.test(value ?? '') || markersIn(value ?? '').includes(kept.text ?? ''),
    );
  // A page that stores nothing at all is for `false-success`.
  return wentElsewhere || notesOf([step, visit.before], 'store').length === 0
    ? undefined
    : { key: 'claim', why: 'unstored', doubt: unreached };
}

/** A button such as Star turned over, and wrote a key. Whatever is done, that key stays `{}` or `[]`, as a Set does in JSON. */
function hollowKeyOf(move: Step, exploration: Exploration): string | undefined {
  const { control, view } = move;
  const [key] = notesOf([move], 'store').flatMap((note) => (note.background ? [] : note.key));
  const hasTurned = !view.controls.some(
    (one) => one.key === control?.key && one.place === control.place && one.chosen === control.chosen,
  );
  const isHollow = (step: Step): boolean =>
    notesOf([step], 'store').every(
      (note) =>
        note.key !== key ||
        (/^(\{\}|\[\])$/.test(note.value ?? '') && (step.loaded || step.control?.family === control?.family)),
    );
  const hasStayed = view.controls.some((one) => one.family === control?.family && one.place === control.place);
  return hasTurned && hasStayed && allSteps(exploration).every(isHollow) ? key : undefined;
}

/** The one key that a move wrote, if the page puts back what a first visit writes there, and only then reads it. */
export function keyWipedUnread(move: Step, reload: Step, opening: Step): string | undefined {
  const [key, other] = new Set(storesIn([move]).map((note) => note.key));
  const [first, ...later] = reload.notes.filter((note) => note.kind !== 'found' && 'key' in note && note.key === key);
  const atFirst = notesOf([opening], 'store').find((note) => note.key === key);
  const isWiped = first?.kind === 'store' && !first.same && first.value === atFirst?.value;
  return isWiped && other === undefined && later.some(({ kind }) => kind === 'read') ? key : undefined;
}

import { scriptTextOf } from '../code/mentions.js';
import { markersIn } from '../record/markers.js';
import { isRead, saveBefore, type Save } from '../record/saves.js';
import { notesOf, type Exploration, type Step, type Trail } from '../record/trail.js';
import { allSteps, type Check, type Suspicion } from './check.js';
import { idOf } from './errors.js';
import { blockedIn, earlierExcuse, excuseFor, isData, missingParts } from './excuses.js';

type Found = Pick<Suspicion, 'id' | 'message' | 'doubt' | 'place' | 'symptom'>;

export const lostState: Check = (trail, exploration) =>
  trail.steps.flatMap((reload, index): Suspicion[] => {
    const save = saveBefore(trail.steps, index);
    if (!save || blockedIn(trail.steps).some(isData)) return [];
    const found = breakage(trail, reload, index) ?? loss(save, trail, reload, exploration);
    if (!found) return [];
    const doubt = found.doubt ?? missingParts(trail.steps) ?? earlierExcuse(trail.steps)?.reason;
    return [{ rule: 'lost-state', step: index, element: save.step.element, ...found, doubt }];
  });

/** The page loads well with empty storage, and fails with what it has stored itself. */
function breakage({ steps }: Trail, reload: Step, index: number): Found | undefined {
  const known = new Set(steps[0]?.errors.map(idOf));
  const error = reload.errors.find(
    (one) => one.kind === 'uncaught' && !known.has(idOf(one)) && !excuseFor(one, steps.slice(0, index + 1)),
  );
  if (!error || notesOf([reload], 'found').length === 0) return undefined;
  return {
    id: 'breaks',
    message: `What the page stored breaks it after a reload: ${error.message}`,
    place: error.place,
    symptom: { kind: 'error' },
  };
}

function loss(save: Save, trail: Trail, reload: Step, exploration: Exploration): Found | undefined {
  const { claim, kept, unseen, vanished, step } = save;
  const [text] = unseen;
  const gone = (key: string | undefined, why: string, doubt?: string): Found => {
    const what = text ? `"${text}"` : 'What the page stored';
    const promise = claim
      ? `The page says "${claim}", but after a reload ${text ? what : 'it'} is gone`
      : `${what} is gone after a reload`;
    return { id: key ?? 'claim', message: `${promise}: ${why}.`, doubt, symptom: { kind: 'lost', text, key } };
  };
  const wasSearched = exploration.trails.some(
    (other) => other.searchedAll && other.steps.some((one) => one.control?.key === step.control?.key),
  );
  const unsearched = wasSearched ? undefined : 'it may show on a screen that was not reached';

  for (const [key, value] of kept) {
    const name = `"${key.replace(/^\w+:/, '')}"`;
    if (value.includes('[object Object]')) return gone(key, `${name} holds [object Object]`);
    const isFelt =
      claim !== undefined ||
      markersIn(value).some((marker) => unseen.includes(marker)) ||
      sharesWord(step.texts.join(' '), value, reload);
    const isUnread = !isRead(key, allSteps(exploration));
    const instead = isUnread && readButNeverWritten(exploration, key, isFelt ? 0.5 : 0.65);
    if (instead) return gone(key, `it writes ${key} but reads ${instead}`);
    if (!isFelt) continue;
    if (isUnread) return gone(key, `it never reads ${name} back`, unsearched);
    const showedMore = step.texts.some((one) => one !== claim && !reload.texts.includes(one));
    if (claim && showedMore && reload.view.look === trail.steps[0]?.view.look && /^(\{\}|undefined)$/.test(value)) {
      return gone(key, `all that ${name} holds is ${value}`);
    }
    if (!text && vanished.some((one) => sharesWord(one, value, reload)))
      return gone(key, 'it is stored, but not shown again', unsearched);
    const atFirst = notesOf(trail.steps.slice(0, 1), 'store').find((note) => note.key === key);
    const now = notesOf([reload], 'store').find((note) => note.key === key && !note.same);
    if (now && now.value === (atFirst?.value ?? null)) return gone(key, `it overwrites ${name} as it loads`);
  }
  if (!text) return undefined;

  const holder = [...kept].find(([, value]) => markersIn(value).includes(text))?.[0];
  if (holder) {
    // An entry in a list may be shown as a picture or a count. A single saved text has no other use.
    const wasListed =
      markersIn(step.texts.join()).includes(text) || (claim !== undefined && !kept.get(holder)?.includes('['));
    return gone(
      holder,
      'it is stored, but not shown again',
      wasListed ? unsearched : 'the page may not mean to show it again',
    );
  }
  const stores = notesOf(trail.steps, 'store');
  const wentElsewhere =
    step.requests.some(isData) ||
    notesOf([step], 'effect').some(({ what }) => what === 'download') ||
    stores.some(({ value }) => /[\w+/=%]{40}|…$/.test(value ?? '') || markersIn(value ?? '').includes(text));
  return wentElsewhere ? undefined : gone(undefined, 'it was never stored', kept.size > 0 ? unsearched : undefined);
}

/** Part of what was stored is in this text from the screen, and is not there after the reload. */
function sharesWord(shown: string, value: string, reload: Step): boolean {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\d]+/gu) ?? [];
  const afterwards = new Set(wordsOf(reload.texts.join(' ')));
  const stored = new Set(wordsOf(value.replace(/"[^"]*"\s*:/g, '')));
  return wordsOf(shown).some((word) => stored.has(word) && !afterwards.has(word));
}

/** A key much like this one, which the page asks for in vain. */
function readButNeverWritten(exploration: Exploration, key: string, leastLikeness: number): string | undefined {
  const steps = allSteps(exploration);
  const written = new Set(notesOf(steps, 'store').map((note) => note.key));
  const isWritten = (other: string): boolean =>
    written.has(other) ||
    [...`'"\``].some((quote) => scriptTextOf(exploration).includes(other.replace(':', `.setItem(${quote}`) + quote));
  const pairsOf = (text: string): Set<string> => {
    const name = text.replace(/^\w+:/, '').toLowerCase();
    return new Set([...name].map((_, index) => name.slice(index, index + 2)));
  };
  const likeness = (other: string): number => {
    const [mine, theirs] = [pairsOf(key), pairsOf(other)];
    return [...mine].filter((pair) => theirs.has(pair)).length / Math.max(mine.size, theirs.size, 1);
  };
  return notesOf(steps, 'read').find(
    (note) => note.value === null && !isWritten(note.key) && likeness(note.key) >= leastLikeness,
  )?.key;
}

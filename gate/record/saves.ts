// What a page had kept before a reload, and how much of it has come back since.
import { claimOf, claimsIn } from './claims.js';
import { markersIn } from './markers.js';
import { notesOf, typedIn, type Step } from './trail.js';

export interface Save {
  /** The step that stored something or said so. */
  step: Step;
  claim?: string;
  /** The keys that it wrote, or that were written in the wait after it, with their values at the reload. */
  kept: Map<string, string>;
  /** Those of them that the page has not read since. */
  unread: string[];
  /** Typed text that was on the screen and was stored or called saved, and that has not shown again. */
  unseen: string[];
  /** If it said that it saved, and then came back as new: the text that stood before and has not shown since. */
  vanished: string[];
}

/** Undefined unless the reload at this index follows a save and a wait. */
export function saveBefore(steps: readonly Step[], reload: number): Save | undefined {
  const [step, wait, after] = [steps[reload - 2], steps[reload - 1], steps.slice(reload)];
  if (!step || step.loaded || wait?.action.kind !== 'wait' || after[0]?.action.kind !== 'reload') return undefined;

  const written = new Set(notesOf([step, wait], 'store').map(({ key }) => key));
  const found = notesOf(after.slice(0, 1), 'found').filter(({ key }) => written.has(key));
  // A database or a cookie cannot be looked into as the page begins, so what was put there is taken to be there.
  const unlisted = notesOf([step, wait], 'store').filter(({ key }) => !isWebStorage(key));
  const kept = new Map([...found, ...unlisted].map(({ key, value }) => [key, value ?? '']));
  const claim = [...claimsIn(step), ...claimsIn(wait)].find(({ deed }) => deed === 'save')?.text;

  const stored = markersIn([...kept.values()].join());
  // Text left in a field may belong to another button, unless this one saved nothing else or submits it.
  const takesField = kept.size === 0 || step.control?.form !== undefined;
  const lastTyped = takesField ? markersIn(typedIn(steps.slice(0, reload)).at(-1) ?? '') : [];
  const promised = claim === undefined ? stored : [...stored, ...markersIn(step.texts.join()), ...lastTyped];
  const shows = ({ view }: Step, marker: string): boolean => [...view.markers, ...view.fieldMarkers].includes(marker);
  const isGone = (text: string): boolean => !claimOf(text) && !after.some(({ texts }) => texts.includes(text));
  return {
    step,
    claim,
    kept,
    unread: [...kept.keys()].filter((key) => !isRead(key, after)),
    vanished:
      claim === undefined || after[0].view.look !== steps[0]?.view.look ? [] : (wait.standing ?? []).filter(isGone),
    unseen: [...new Set(promised)].filter(
      (marker) => shows(wait, marker) && !after.some((later) => shows(later, marker)),
    ),
  };
}

export function isRead(key: string, steps: readonly Step[]): boolean {
  const everything = key.replace(/:.*/s, ':*');
  return !isWebStorage(key) || notesOf(steps, 'read').some((note) => note.key === key || note.key === everything);
}

function isWebStorage(key: string): boolean {
  return /^(local|session)Storage:/.test(key);
}

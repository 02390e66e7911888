import { scriptTextOf } from '../code/mentions.js';
import { WAIT_FOR_SAVE } from '../record/action.js';
import { admitsFailure, claimsIn, type Claim } from '../record/claims.js';
import { markersIn } from '../record/markers.js';
import { notesOf, type Exploration, type Step } from '../record/trail.js';
import { allSteps, shortUrl, type Check, type Suspicion } from './check.js';
import { blockedIn, isData, missingParts } from './excuses.js';

/** A claim is the answer to a deed only if the control offered that deed. "Saved!" may be a goalkeeper's. */
const OFFERS: Record<Claim['deed'], RegExp> = {
  save: /sav|add|keep|store|apply|update|submit|done|create|💾|저장|추가|등록/i,
  copy: /copy|share|clipboard|📋|복사|공유/i,
  send: /send|submit|upload|sync|post|전송|제출|보내/i,
  export: /export|download|backup|내보내|다운로드/i,
  succeed: /$^/,
};

export const falseSuccess: Check = ({ steps }, exploration) =>
  steps.flatMap((step, index): Suspicion[] => {
    // What shows during a wait answers the action before it.
    const start = steps.findLastIndex((one, place) => place <= index && one.action.kind !== 'wait');
    const [cause, behind] = [steps[start], steps.slice(start, index + 1)];
    if (!cause || cause.loaded || blockedIn(behind).some(isData)) return [];
    return claimsIn(step).flatMap((claim) => {
      const failure = failureBehind(claim, behind);
      const lack = failure ? undefined : lackBehind(claim, cause, steps, start, exploration);
      if (!failure && !lack) return [];
      // It may yet take the claim back, or do the deed a moment later.
      const later = steps.slice(index + 1, index + 2).filter(({ action }) => action.kind === 'wait');
      if ([...behind, ...later].some(admitsFailure) && failure) return [];
      return {
        rule: 'false-success',
        id: claim.deed,
        message: `The page says "${claim.text}", but ${failure ?? lack}.`,
        step: index,
        doubt: missingParts(steps),
        element: cause.element,
        followUp: lack && claim.deed === 'save' ? [WAIT_FOR_SAVE, { kind: 'reload' }] : [WAIT_FOR_SAVE],
        symptom: { kind: 'empty-claim', claim: claim.text, deed: claim.deed },
      };
    });
  });

function failureBehind({ deed }: Claim, steps: Step[]): string | undefined {
  const didCopy = notesOf(steps, 'effect').some(({ what }) => what === 'copy');
  const failed = notesOf(steps, 'failed').find(({ what }) =>
    what === 'copy' ? deed === 'copy' && !didCopy : deed !== 'copy',
  );
  if (failed) return `${failed.what === 'copy' ? 'the copy' : 'storing'} failed: ${failed.reason}`;
  if (deed === 'copy') return undefined;
  const requests = steps.flatMap((step) => step.requests).filter(isData);
  const writes = requests.filter(({ method }) => method !== 'GET');
  const behind = writes.length > 0 || deed === 'save' ? writes : requests;
  const [first] = behind;
  return first && behind.every(({ failure }) => failure)
    ? `${first.method} ${shortUrl(first.url)} failed (${first.failure})`
    : undefined;
}

function lackBehind(
  { deed }: Claim,
  cause: Step,
  steps: Step[],
  start: number,
  exploration: Exploration,
): string | undefined {
  const isSubmit = cause.control?.form !== undefined && (deed === 'save' || deed === 'send');
  const offer = `${cause.element?.name} ${cause.element?.path.at(-1)}`;
  const isAutosave = deed === 'save' && cause.action.kind === 'fill';
  if (!isSubmit && !isAutosave && !OFFERS[deed].test(offer)) return undefined;
  const next = steps.findIndex(
    (step, place) => place > start && step.action.kind !== 'wait' && step.action.kind !== 'reload',
  );
  const since = steps.slice(start, next < 0 ? undefined : next);
  const effects = notesOf(since, 'effect').map(({ what }) => what);
  if (deed === 'copy') {
    // An editor that can paste has a clipboard of its own.
    const isInternal =
      /paste/i.test(scriptTextOf(exploration)) && !/clipboard|execCommand/.test(scriptTextOf(exploration));
    return effects.includes('copy') ||
      isInternal ||
      since.some(({ notes }) => notes.some(({ kind }) => kind === 'missing-device'))
      ? undefined
      : 'nothing was copied';
  }
  const isHandedOver =
    effects.some((what) => /download|leave|window|device|print/.test(what)) ||
    steps.some(({ requests }) => requests.some((request) => request.type === 'websocket')) ||
    since.some(({ requests }) => requests.some(isData));
  if (deed === 'export') {
    // An export may also go to the clipboard, or into a field.
    const makesFiles = /\.download\s*=/.test(scriptTextOf(exploration));
    const isElsewhere =
      effects.includes('copy') ||
      notesOf(since, 'missing-device').length > 0 ||
      cause.texts.length > 2 ||
      cause.view.content !== steps[start - 1]?.view.content;
    return makesFiles && !isHandedOver && !isElsewhere ? 'no file was handed over' : undefined;
  }
  if (deed === 'save' && !isHandedOver && storesNothingNew(steps, start, since, exploration))
    return 'what was entered is not in what it stored';
  // An autosave may have done the work already, and storing something is how a page without a server "submits".
  const [first = [], ...rest] = since.map(({ loaded, notes }) =>
    loaded ? notes.filter(({ kind }) => kind === 'found') : notes,
  );
  const earlier = notesOf(
    steps.slice(0, start).filter(({ loaded }) => !loaded),
    'store',
  );
  const isStored =
    earlier.length > 0 ||
    first.some(({ kind }) => kind === 'store') ||
    rest.flat().some(({ kind }) => kind === 'store') ||
    savedOnLeaving(steps, since);
  const isInAddress = since[0]?.view.url !== steps[start - 1]?.view.url;
  if (isStored || isHandedOver || isInAddress) return undefined;
  return deed === 'save' ? 'nothing was stored' : 'nothing was sent';
}

/** The fields of its own form or dialog were changed just before, and it stored what was there already. */
function storesNothingNew(steps: Step[], start: number, since: Step[], exploration: Exploration): boolean {
  const button = steps[start]?.control;
  const entries = steps.slice(steps.slice(0, start).findLastIndex(({ action }) => action.kind !== 'fill') + 1, start);
  const isOnFirstScreen = (key?: string): boolean => steps[0]?.view.controls.some((one) => one.key === key) ?? true;
  const isOwnEntry = ({ action, control, changed }: Step): boolean =>
    action.kind === 'fill' &&
    action.value !== '' &&
    !action.guessed &&
    changed &&
    (button?.form === undefined
      ? !isOnFirstScreen(control?.key) && !isOnFirstScreen(button?.key)
      : control?.form === button.form);
  const stores = notesOf([...entries, ...since.filter(({ loaded }) => !loaded)], 'store');
  const everStoredEntry = allSteps(exploration).some(
    (step) =>
      step.control?.key === button?.key &&
      notesOf([step], 'store').some(({ same, value }) => !same && markersIn(value ?? '').length > 0),
  );
  return entries.some(isOwnEntry) && stores.length > 0 && stores.every(({ same }) => same) && !everStoredEntry;
}

function savedOnLeaving(steps: Step[], since: Step[]): boolean {
  const atFirst = new Set(notesOf(steps.slice(0, 1), 'store').map(({ key, value }) => key + value));
  return notesOf(since, 'found').some(({ key, value }) => !atFirst.has(key + value));
}

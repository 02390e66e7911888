// Takes the rows out of a list that the app's API gave, and sees whether the page survives.
import { REMOVES } from '../../../language/lists.js';
import { callOf, WAIT_FOR_CALM, waitFor, type EmptiedList } from '../../record/action.js';
import { markersIn } from '../../record/markers.js';
import { listsIn, type Row } from '../../record/rows.js';
import { maskNumbers } from '../../record/text.js';
import { allSteps, type Exploration, type LoggedError, type Step, type Trail } from '../../record/trail.js';
import { repeatMove, Run, type Lab } from '../lab.js';
import { emptyListOf } from './list-shape.js';
import { writesIn } from '../saving/reload.js';
import { branch, type Sample } from '../sampling.js';

const MOST_LISTS = 4;
const A_MOMENT = waitFor(50, 1);
/** A framework that catches a crash only logs it. */
const CRASH = /\b(Type|Range|Reference)Error\b/;

export interface ListCall extends Sample {
  emptied: EmptiedList;
  /** Something shows that its rows come and go. */
  canBeEmpty: boolean;
}

export interface Breakdown {
  /** It ends at the step that got the empty list. */
  trail: Trail;
  /** Without one, the page went blank. */
  error?: LoggedError;
}

/** The first call for each list, those that can be empty first. */
export function listCallsIn(exploration: Exploration): ListCall[] {
  const first = new Map<string, Sample & { url: string }>();
  for (const trail of exploration.trails) {
    for (const [index, step] of trail.steps.entries()) {
      // A list is not empty just after something was added to it.
      if (trail.steps.slice(0, index + 1).some(hasWritten)) break;
      for (const url of readsIn(step)) {
        const id = maskNumbers(new URL(url).pathname);
        if (index < (first.get(id)?.index ?? Infinity)) first.set(id, { trail, index, step, url });
      }
    }
  }
  return [...first.values()]
    .flatMap(({ url, ...sample }) => describeCall(url, sample, exploration) ?? [])
    .sort((a, b) => Number(b.canBeEmpty) - Number(a.canBeEmpty))
    .slice(0, MOST_LISTS);
}

export async function tryEmptyList({ trail, index, emptied }: ListCall, lab: Lab): Promise<Breakdown | undefined> {
  const asksForIt = (step: Step): boolean => readsIn(step).some((url) => callOf(url) === emptied.call);
  const { screen, seed } = trail;
  const full = await (index === 0
    ? Run.start(lab, { screen, seed, actions: [{ kind: 'reload' }] })
    : repeatMove(lab, trail, index, asksForIt));
  const action = full?.plan.actions.at(-1);
  if (!full || !action || !asksForIt(full.last) || !full.last.view.shown) return undefined;

  const empty = await branch(lab, full.plan, -1, { ...action, emptied });
  if (empty.isOver || !asksForIt(empty.last)) return undefined;
  const found = { trail: empty.trail };
  const isNew = ({ message }: LoggedError): boolean =>
    !full.last.errors.some((usual) => maskNumbers(usual.message) === maskNumbers(message));
  const answered = empty.last;
  // On a busy machine, word of a rejected promise may come only after the step has ended.
  const later = answered.errors.some(isNew) ? [] : await empty.do({ ...A_MOMENT, emptied });
  const errors = [answered, ...later].flatMap((step) => step.errors).filter(isNew);
  const error =
    errors.find(({ kind }) => kind === 'uncaught') ??
    errors.find(({ kind, message }) => kind === 'console-error' && CRASH.test(message));
  if (error) return { ...found, error };
  if (isBlank(empty.last)) await empty.do({ ...WAIT_FOR_CALM, emptied });
  return isBlank(empty.last) ? found : undefined;
}

function describeCall(url: string, sample: Sample, exploration: Exploration): ListCall | undefined {
  const { pathname, search } = new URL(url);
  const path = pathname.replace(/(\.json|\/)$/, '');
  const shape = emptyListOf(exploration.documents.get(url) ?? '', path.split('/').at(-1) ?? '');
  if (!shape) return undefined;
  const isWritten = allSteps(exploration)
    .flatMap(writesIn)
    .some(
      (write) => /^(POST|DELETE)$/.test(write.method) && changesRowsOf(path, new URL(write.url).pathname, write.method),
    );
  // A file is as its author wrote it.
  if (pathname.endsWith('.json') && !isWritten) return undefined;
  const isSearched = markersIn(search).length > 0;
  const canBeEmpty = isWritten || isSearched || offersRemoval(sample.step, JSON.stringify(shape.rows));
  return { ...sample, emptied: { call: callOf(url), json: shape.json }, canBeEmpty };
}

/** A POST to a list adds a row, and a DELETE just below it removes one. */
function changesRowsOf(list: string, written: string, method: string): boolean {
  const path = written.replace(/(\.json|\/)$/, '');
  return path === list || (method === 'DELETE' && path.slice(0, path.lastIndexOf('/')) === list);
}

/** On a running app such a button is no control, and only its text is on record. */
function offersRemoval({ view }: Step, json: string): boolean {
  const isRemovable = ({ texts, controls, title }: Row): boolean =>
    json.includes(JSON.stringify(title)) &&
    [...texts, ...controls.map(({ name }) => name)].some((text) => text !== title && REMOVES.test(text));
  return listsIn(view).some(({ rows }) => rows.every(isRemovable));
}

function readsIn({ requests }: Step): string[] {
  return requests.flatMap(({ method, type, failure, url }) =>
    method === 'GET' && /^(fetch|xhr)$/.test(type) && !failure ? url : [],
  );
}

function hasWritten(step: Step): boolean {
  return writesIn(step).some(({ carries = [] }) => carries.length > 0);
}

function isBlank({ view, notes }: Step): boolean {
  return !view.shown && !notes.some(({ kind }) => kind === 'dialog');
}

// A page that has stored the rows of a list means to keep that list. So a change to it must outlast a reload.
import { SETTLES } from '../../../language/forms.js';
import { WAIT_FOR_SAVE } from '../../record/action.js';
import { saysRemove } from '../../record/controls.js';
import { markersIn } from '../../record/markers.js';
import { countOf, listsIn, type List, type Row } from '../../record/rows.js';
import { allSteps, isData, notesOf, type Exploration, type Step, type Trail } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { repeatRowChange, rowChangesIn, type RowChange } from '../changes/row-changes.js';
import { offersToSave } from '../changes/staleness.js';
import { lookFor } from '../changes/tour.js';
import { calm, fillInMarked, resume, shows } from '../forms/entering.js';
import { submissionsIn, type Submission } from '../forms/submissions.js';
import type { Lab, Run } from '../lab.js';
import { comeBack, storesIn, type Return } from './reload.js';

const MOST = { entries: 3, changes: 2 };

export interface UnkeptChange {
  /** It ends where the list shows again. */
  trail: Trail;
  /** The step that made the change. */
  step: Step;
  /** For an entry, the typed text that is gone. */
  text?: string;
  /** For a change to a row, a text that had gone and stands on the screen so many times again. */
  back?: { text: string; times: number };
}

export async function* unkeptChanges(exploration: Exploration, lab: Lab): AsyncGenerator<UnkeptChange | undefined> {
  const stored = storedIn(allSteps(exploration));
  if (stored.length === 0) return;
  for (const submission of submissionsIn(exploration).filter(storesNoEntry).slice(0, MOST.entries))
    yield followEntry(submission, exploration, lab);
  const isUnstored = (change: RowChange, step: Step): boolean =>
    isOfData(change, step) && storesIn([step]).length === 0 && isKept(change.list.rows, stored);
  for (const sample of rowChangesIn(exploration, isUnstored).slice(0, MOST.changes)) {
    const made = await repeatRowChange(sample, lab);
    if (made) yield followChange(...made);
  }
}

function storedIn(steps: readonly Step[]): string[] {
  return [...new Set(notesOf(steps, 'store').flatMap(({ value }) => value ?? []))];
}

/** A list of favourites holds only some of them. */
function isKept(rows: readonly Row[], stored: readonly string[]): boolean {
  const holds = (value: string, { names }: Row): boolean => names.some((name) => value.includes(JSON.stringify(name)));
  return rows.length > 0 && stored.some((value) => rows.every((row) => holds(value, row)));
}

function storesNoEntry({ trail, index, entries }: Submission): boolean {
  const [typed] = markersIn(entries.map(({ field }) => field.value).join());
  return typed !== undefined && !storedIn([trail.steps[index] as Step]).some((value) => value.includes(typed));
}

/** What was typed into this form was first stored when another row was removed. */
function isStoredByRemoval({ entries }: Submission, { trails }: Exploration): boolean {
  return trails.some(({ steps }) =>
    steps.some(({ action, control }) => {
      const isOwn = action.kind === 'fill' && entries.some(({ key }) => key === control?.key);
      const [typed] = isOwn ? markersIn(action.value) : [];
      const storing = typed && steps.find((step) => markersIn(storedIn([step]).join()).includes(typed));
      return storing && storing.control && saysRemove(storing.control) && shows(typed, storing.view);
    }),
  );
}

/** To open a row or to select it is no change of what is kept. */
function isOfData({ removes }: RowChange, { control }: Step): boolean {
  return removes || SETTLES.test(control?.name ?? '');
}

/** The change may wait for a Save button, or be kept by a server. */
function mayBeKeptElsewhere({ trail, last }: Run, step: Step): boolean {
  return offersToSave(last.view, step.control) || trail.steps.some(({ requests }) => requests.some(isData));
}

function comeBackTo(rows: readonly Row[], run: Run): Promise<Return> {
  const showsThem = ({ view }: Step): boolean => rows.every(({ title }) => view.texts.includes(title));
  return comeBack(run, () => showsThem);
}

async function followEntry(
  submission: Submission,
  exploration: Exploration,
  lab: Lab,
): Promise<UnkeptChange | undefined> {
  const form = await fillInMarked(submission, lab);
  if (!form) return undefined;
  const run = await resume(form, lab);
  const step = run.trail.steps[form.steps.length] as Step;
  const isIt = ({ texts }: Row): boolean =>
    texts.includes(form.main.field.value) || markersIn(texts.join()).includes(form.marker);
  const listIn = (view: View): List | undefined => listsIn(view).find(({ rows }) => rows.length > 1 && rows.some(isIt));
  await calm(run);
  if (!listIn(run.last.view)) await lookFor(run, (view) => !!listIn(view), exploration);
  const others = listIn(run.last.view)?.rows.filter((row) => !isIt(row)) ?? [];
  // A list that starts empty has no other rows to show that it is kept.
  const isMeant =
    isKept(others, storedIn(run.trail.steps)) ||
    (others.length === 0 && shows(form.marker, run.last.view) && isStoredByRemoval(submission, exploration));
  if (!isMeant || mayBeKeptElsewhere(run, step)) return undefined;

  const visit = await comeBackTo(others, run);
  const held = [...storedIn(run.trail.steps), ...notesOf(visit.after, 'found').map(({ value }) => value ?? '')];
  const isAnywhere = markersIn([...held, ...run.last.view.texts].join()).includes(form.marker);
  return visit.isFound && !isAnywhere ? { trail: run.trail, step, text: form.marker } : undefined;
}

async function followChange(run: Run, { list, row, before }: RowChange): Promise<UnkeptChange | undefined> {
  const step = run.last;
  await run.do(WAIT_FOR_SAVE);
  const text = row.texts.find((one) => countOf(one, run.last.view) < countOf(one, before));
  const isAsItWas = (view: View): boolean =>
    listsIn(view).some(
      ({ kind, rows }) => kind === list.kind && rows.some(({ texts }) => texts.join() === row.texts.join()),
    );
  if (!text || !isKept(list.rows, storedIn(run.trail.steps))) return undefined;
  if (mayBeKeptElsewhere(run, step) || storesIn([step, run.last]).length > 0) return undefined;
  const others = list.rows.filter((one) => one !== row);
  const visit = await comeBackTo(others, run);
  return visit.isFound && isAsItWas(run.last.view)
    ? { trail: run.trail, step, back: { text, times: countOf(text, run.last.view) } }
    : undefined;
}

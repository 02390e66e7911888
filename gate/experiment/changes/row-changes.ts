// The steps that changed a row by its own control, at once or through a menu or a question.
import { saysRemove } from '../../record/controls.js';
import { waysThrough } from '../../record/routes.js';
import { listsIn, rowOf, type List, type Row } from '../../record/rows.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import { Run, type Lab } from '../lab.js';
import type { Sample } from '../sampling.js';
import { isUncovered } from './staleness.js';

const LONGEST_WAY = 12;

export interface RowChange {
  list: List;
  row: Row;
  /** The index of the step before it. */
  base: number;
  before: View;
  /** The row's own control, or an answer on the way, says that it removes. */
  removes: boolean;
}

/** The index of the step before a change, and before the menu or the question that led to it. */
export function baseOf(steps: readonly Step[], index: number): number {
  return Math.max(
    0,
    steps.slice(0, index).findLastIndex(({ view }) => isUncovered(view)),
  );
}

export function rowUsedFor(steps: readonly Step[], index: number): ReturnType<typeof rowOf> {
  const base = baseOf(steps, index);
  const control = steps[base + 1]?.control;
  return control && rowOf(control, (steps[base] as Step).view, 2);
}

/** Undefined unless the step left a row with other texts or values, or took it away. */
function rowChangeAt(steps: readonly Step[], index: number): RowChange | undefined {
  const { control, done, view, loaded } = steps[index] as Step;
  if (!done || loaded || !control || /link|text/.test(control.kind) || !isUncovered(view)) return undefined;
  const [base, place] = [baseOf(steps, index), rowUsedFor(steps, index)];
  const [before, way] = [(steps[base] as Step).view, steps.slice(base + 1, index + 1)];
  if (!place || before.url !== view.url || way.length > 3 || contentOf(before).join() === contentOf(view).join())
    return undefined;
  const rows = listsIn(view).flatMap((list) => (list.kind === place.list.kind ? list.rows : []));
  const stateOf = (row?: Row): string =>
    `${row?.texts.join()} ${row?.controls.map(({ chosen, field }) => field?.value ?? chosen).join()}`;
  const isChanged = stateOf(rows.find(({ title }) => title === place.row.title)) !== stateOf(place.row);
  const isListThere = place.list.rows.some(({ title }) => title !== place.row.title && view.texts.includes(title));
  const removes = way.some((step) => step.control && saysRemove(step.control));
  return isChanged && isListThere ? { ...place, base, before, removes } : undefined;
}

/** For each family of controls, its earliest change that is wanted. */
export function rowChangesIn({ trails }: Exploration, wanted: (change: RowChange, step: Step) => unknown): Sample[] {
  const samples = new Map<string, Sample>();
  for (const trail of trails) {
    for (const [index, step] of trail.steps.entries()) {
      const change = index > 0 && rowChangeAt(trail.steps, index);
      if (!change || !wanted(change, step)) continue;
      const id = `${step.control?.family} ${change.removes}`;
      if (index < (samples.get(id)?.index ?? Infinity)) samples.set(id, { trail, index, step });
    }
  }
  return [...samples.values()].sort((a, b) => a.index - b.index);
}

/** Makes a change again on a fresh page, by a short way. */
export async function repeatRowChange({ trail, index }: Sample, lab: Lab): Promise<[Run, RowChange] | undefined> {
  const { screen, seed, steps } = trail;
  for (const actions of waysThrough(steps, index).filter(({ length }) => length <= LONGEST_WAY)) {
    const run = await Run.start(lab, { screen, seed, actions });
    const change = !run.isOver && rowChangeAt(run.trail.steps, actions.length);
    if (change) return [run, change];
  }
  return undefined;
}

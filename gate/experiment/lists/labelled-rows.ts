// An option of a filter must keep the rows that bear its name.
import { countOf, listsIn, type Row } from '../../record/rows.js';
import type { View } from '../../record/view.js';
import type { Fault } from '../fault.js';
import { choose, isLabelOf } from '../controls/filters.js';
import { calm } from '../forms/entering.js';
import type { Run } from '../lab.js';
import { resetOf } from './narrowing.js';
import { FEWEST_ROWS, type Tool } from './tools.js';

export interface FilteredOut {
  kind: 'filtered-out';
  option: string;
  title: string;
}

export async function checkLabelledRows(run: Run, tool: Tool): Promise<Fault<FilteredOut> | undefined> {
  const [start, full] = [run.trail, run.last.view];
  const rows = listsIn(full)
    .flatMap((list) => (list.rows.length >= FEWEST_ROWS ? list.rows : []))
    .filter(({ title }) => countOf(title, full) === 1);
  const shownOf = (some: readonly Row[], view: View): Row[] => some.filter(({ title }) => countOf(title, view) > 0);
  let fault: Fault<FilteredOut> | undefined;
  let isByLabel = false;
  for (const { actions } of rows.length > 0 ? tool.options : []) {
    const [option, step] = (await choose(run, actions)) ?? [];
    if (!option || !step) break;
    const [labelled, others] = splitBy(option, rows);
    const [first] = labelled;
    const view = first && shownOf(labelled, run.last.view).length === 0 ? await calm(run) : run.last.view;
    const [kept, rest] = [labelled, others].map((some) => shownOf(some, view).length);
    // A filter may go by something else than these labels, unless it keeps them for another option, or shows nothing.
    if (first && (kept === 0 ? rest === 0 : kept === labelled.length && rest !== others.length)) isByLabel = true;
    if (first && kept === 0 && others.length > 0) {
      const what = { kind: 'filtered-out', option, title: first.title } as const;
      fault ??= { what, trail: run.trail, element: step.element, other: start };
    }
    // Options may add up.
    await run.do(...resetOf(tool));
    if (shownOf(rows, run.last.view).length < rows.length || (fault && isByLabel)) break;
  }
  return isByLabel ? fault : undefined;
}

/** The rows that bear an option's name, other than on a control, and the rest. */
function splitBy(option: string, rows: readonly Row[]): [Row[], Row[]] {
  const labelled = rows.filter(({ texts, controls, title }) =>
    texts.some((text) => text !== title && isLabelOf(option, text) && !controls.some(({ name }) => name === text)),
  );
  return [labelled, rows.filter((row) => !labelled.includes(row))];
}

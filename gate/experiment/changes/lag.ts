// A change to a list must show at once. It has not, if it shows only when something else makes the page draw itself.
import { countOf, rowsGone, type Row } from '../../record/rows.js';
import { notesOf, type Exploration, type Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import type { Fault } from '../fault.js';
import { calm, enterAgain } from '../forms/entering.js';
import { Run, type Lab } from '../lab.js';
import { adderFor, useOn } from '../lists/bench.js';
import { isRight, leftBehind, talliesIn, textOf } from '../lists/tallies.js';
import { isLike, listOf, type Tool } from '../lists/tools.js';
import { writesIn } from '../reload.js';
import { DOUBTS, type Staleness } from './staleness.js';

/** A use of the tool on a row, or one more entry. */
export type ListChange = 'use' | 'add';

/** The changes after which the exploration saw a row stay, or a count stand still. */
export function suspectChanges(tool: Tool, { trails }: Exploration): ListChange[] {
  const changes = new Set<ListChange>(tool.hasFailed ? ['use'] : []);
  for (const { steps } of trails) {
    for (const [index, { view, control }] of steps.entries()) {
      const previous = steps[index - 1];
      if (!previous || !listOf(tool, view)) continue;
      const isUse = [control, previous.control].some((one) => one && isLike(tool, one));
      const isEntry = tool.kind === 'remove' && previous.action.kind === 'fill' && control?.kind === 'button';
      if ((isUse || isEntry) && leftBehind(talliesIn(steps.slice(0, index), tool), previous.view, view).length > 0)
        changes.add(isEntry ? 'add' : 'use');
    }
  }
  return [...changes];
}

export async function checkLag(
  run: Run,
  tool: Tool,
  change: ListChange,
  exploration: Exploration,
  lab: Lab,
): Promise<Fault<Staleness> | undefined> {
  const before = await calm(run);
  const [{ plan, trail: start }, list] = [run, listOf(tool, before)];
  const row = list?.rows[1];
  const tallies = talliesIn(start.steps, tool);
  const removes = change === 'use' && tool.kind === 'remove';
  if (!list || !row || (!removes && tallies.length === 0)) return undefined;
  const adder = await adderFor(tool, exploration, lab);
  const make = async (deed: ListChange, one: Run): Promise<unknown> =>
    deed === 'add' ? adder && enterAgain(one, adder) : useOn(one, tool, listOf(tool, one.last.view)?.rows[1] ?? row);
  if (!(await make(change, run))) return undefined;

  const after = await calm(run);
  const steps = run.trail.steps.slice(start.steps.length);
  const found = { trail: run.trail, element: steps.find(({ action }) => action.kind !== 'fill')?.element };
  const redraw = isKept(steps) ? 'reload' : 'action';
  const redrawn = async (one: Run): Promise<View> => {
    await (redraw === 'reload' ? one.do({ kind: 'reload' }) : make(change === 'add' ? 'use' : 'add', one));
    return calm(one);
  };

  if (removes && looksOf(listOf(tool, after)?.rows[1]) === looksOf(row)) {
    const [gone, second] = rowsGone(list, before, await redrawn(run));
    const staysOtherwise =
      gone === row && !second && !rowsGone(list, before, await redrawn(await Run.start(lab, plan))).includes(row);
    return staysOtherwise
      ? { ...found, what: { kind: 'late-removal', text: row.title, redraw }, other: run.trail }
      : undefined;
  }
  const left = leftBehind(tallies, before, after);
  if (left.length === 0) return undefined;
  // One action may only bring the list back to the number that stayed.
  const views = redraw === 'reload' ? [await redrawn(run)] : [await redrawn(run), await redrawn(run)];
  const late = left.find(
    (tally) =>
      views.every((view) => isRight(tally, view)) && textOf(tally, views.at(-1) as View) !== textOf(tally, after),
  );
  const text = late && textOf(late, after);
  // A sum that is worked out as the page loads may otherwise wait for its button.
  const doubt = redraw === 'reload' && late?.isSum ? DOUBTS.button : undefined;
  return text
    ? { ...found, what: { kind: 'count', text, times: countOf(text, after), redraw }, other: run.trail, doubt }
    : undefined;
}

function isKept(steps: readonly Step[]): boolean {
  return notesOf(steps, 'store').some(({ same }) => !same) || steps.some((step) => writesIn(step).length > 0);
}

/** A row that is struck through, or that offers Undo, has answered. */
function looksOf(row: Row | undefined): string {
  return `${row?.texts.join()} ${row?.controls.map(({ dress }) => dress).join()}`;
}

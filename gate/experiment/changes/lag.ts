// A change to a list must show at once. It has not, if it shows only when something else makes the page draw itself.
import { CALCULATES } from '../../../language/lists.js';
import { say } from '../../../language/say.js';
import { REFRESHES } from '../../../language/words.js';
import { countOf, listsIn, looksOf, type Row } from '../../record/rows.js';
import type { Exploration } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import type { Fault } from '../fault.js';
import { calm, enterAgain } from '../forms/entering.js';
import { Run, type Lab } from '../lab.js';
import { adderFor, useOn } from '../lists/bench.js';
import { isRight, leftBehind, talliesIn, textOf, type Tally } from '../lists/tallies.js';
import { isLike, listOf, rowFor, type Tool } from '../lists/tools.js';
import { persists } from '../saving/reload.js';
import { type Staleness } from './staleness.js';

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
  const row = rowFor(tool, list?.rows);
  const tallies = talliesIn(start.steps, tool);
  const isOfRow = change === 'use' && tool.kind !== 'tick';
  if (!list || !row || (!isOfRow && tallies.length === 0)) return undefined;
  const adder = await adderFor(tool, exploration, lab);
  const make = async (deed: ListChange, one: Run): Promise<unknown> =>
    deed === 'add'
      ? adder && enterAgain(one, adder)
      : useOn(one, tool, rowFor(tool, listOf(tool, one.last.view)?.rows) ?? row);
  if (!(await make(change, run))) return undefined;

  const after = await calm(run);
  const steps = run.trail.steps.slice(start.steps.length);
  const found = {
    trail: run.trail,
    element: (change === 'add' ? steps.findLast(({ element }) => element) : steps[0])?.element,
  };
  const redraw = steps.some(persists) ? 'reload' : 'action';
  const redrawn = async (one: Run): Promise<View> => {
    await (redraw === 'reload' ? one.do({ kind: 'reload' }) : make(change === 'add' ? 'use' : 'add', one));
    return calm(one);
  };

  const rowIn = (view: View): Row | undefined =>
    listsIn(view)
      .flatMap(({ kind, rows }) => (kind === list.kind ? rows : []))
      .find(({ title }) => title === row.title);
  // A row that is struck through, or that offers Undo, has answered.
  if (isOfRow && looksOf(rowIn(after)) === looksOf(row)) {
    const view = await redrawn(run);
    const texts = rowIn(view)?.texts ?? [];
    const [text] = row.texts.filter((one) => !texts.includes(one) && (texts.length > 0 || one === row.title));
    const isListThere = list.rows.some(({ title }) => title !== row.title && view.texts.includes(title));
    if (!text || !isListThere || looksOf(rowIn(await redrawn(await Run.start(lab, plan)))) !== looksOf(row))
      return undefined;
    return { ...found, what: { kind: 'late-row', text, times: countOf(text, after), redraw }, other: run.trail };
  }
  const left = leftBehind(tallies, before, after);
  if (left.length === 0) return undefined;
  // One action may only bring the list back to the number that stayed.
  const views = redraw === 'reload' ? [await redrawn(run)] : [await redrawn(run), await redrawn(run)];
  // While nothing is ticked, the number of rows and the number that are left are the same.
  const countsSomethingElse = ({ shape, place }: Tally): boolean =>
    tallies.some(
      (other) =>
        other.shape === shape &&
        other.place === place &&
        [before, after, ...views].every((view) => isRight(other, view)),
    );
  const late = left.find(
    (tally) =>
      views.every((view) => isRight(tally, view)) &&
      textOf(tally, views.at(-1) as View) !== textOf(tally, after) &&
      !countsSomethingElse(tally),
  );
  const text = late && textOf(late, after);
  // A sum that is worked out as the page loads may otherwise wait for its button.
  const doubt =
    redraw === 'reload' &&
    late?.isSum &&
    after.controls.some(({ name }) => REFRESHES.test(name) || CALCULATES.test(name))
      ? say.findings.staleViewDoubts.button
      : undefined;
  return text
    ? { ...found, what: { kind: 'count', text, times: countOf(text, after), redraw }, other: run.trail, doubt }
    : undefined;
}

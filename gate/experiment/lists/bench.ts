// Gets a page to where a list has enough rows, and runs checks on it one after another.
import { ANSWERS_YES, REMOVES } from '../../../language/lists.js';
import { clickOn } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { pageOf, shortcutTo } from '../../record/routes.js';
import type { Row } from '../../record/rows.js';
import type { Exploration } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { calm, enterAgain, fillInMarked, resume, shows, type MarkedForm } from '../forms/entering.js';
import { submissionsIn, withoutSearches } from '../forms/submissions.js';
import { Run, type Lab } from '../lab.js';
import { isLike, isReady, listOf, pageOfTool, viewOf, type Tool } from './tools.js';

const MOST_ENTRIES = 4;
/** Keeps a check on a fresh page apart from the same check as the first of several. */
const ALONE = 3;

export interface Check<Fault> {
  tool: Tool;
  run: (run: Run) => Promise<Fault | undefined>;
}

/** The checks share a page. What one finds there counts only if it finds it again on a page of its own. */
export async function* runChecks<Fault>(
  checks: readonly Check<Fault>[],
  exploration: Exploration,
  lab: Lab,
): AsyncGenerator<Fault> {
  const done = new Set<string>();
  let shared: Run | undefined;
  for (const { tool, run } of checks) {
    const id = `${tool.kind} ${tool.control.key} ${tool.item} ${pageOfTool(tool)}`;
    if (done.has(id)) continue;
    if (!shared || shared.isOver || !isReady(tool, shared.last.view)) shared = await reach(tool, exploration, lab);
    if (!shared) done.add(id);
    if (!shared || !(await run(shared))) continue;
    shared = undefined;
    const fresh = await reach(tool, exploration, lab);
    const fault = fresh && (await run(await Run.start(lab, { ...fresh.plan, run: ALONE })));
    if (!fault) continue;
    done.add(id);
    yield fault;
  }
}

async function reach(tool: Tool, exploration: Exploration, lab: Lab): Promise<Run | undefined> {
  const { screen, seed, steps } = tool.trail;
  if (isReady(tool, viewOf(tool))) {
    const run = await Run.start(lab, {
      screen,
      seed,
      actions: withoutSearches(shortcutTo(steps, tool.control.key), steps),
    });
    if (!run.isOver && isReady(tool, run.last.view)) return run;
  }
  const adder = await adderFor(tool, exploration, lab);
  if (!adder) return undefined;
  const run = await resume(adder, lab);
  for (let count = 0; count < MOST_ENTRIES && (tool.kind === 'sort' || !isReady(tool, run.last.view)); count++)
    if (!(await enterAgain(run, adder, count))) break;
  return isReady(tool, await calm(run)) ? run : undefined;
}

/** The form whose entry shows on the tool's screen, and in its list. */
export async function adderFor(tool: Tool, exploration: Exploration, lab: Lab): Promise<MarkedForm | undefined> {
  const isHome = (view: View): boolean =>
    pageOf(view) === pageOfTool(tool) && view.controls.some(({ family }) => family === tool.control.family);
  for (const submission of submissionsIn(exploration)) {
    const [before, after] = submission.trail.steps.slice(submission.index - 1).map(({ view }) => view) as [View, View];
    const grows = isHome(after) && (listOf(tool, after)?.size ?? 1) > (listOf(tool, before)?.size ?? 0);
    const form = grows ? await fillInMarked(submission, lab) : undefined;
    const end = form?.accepted.steps.at(-1)?.view;
    if (form && end && !form.replaces && shows(form.marker, end)) return form;
  }
  return undefined;
}

/** Uses a row's own control, through its menu and its "Are you sure?". Returns whether that could be done. */
export async function useOn(run: Run, tool: Tool, row: Row): Promise<boolean> {
  const { view } = run.last;
  const control = row.controls.find((one) => isLike(tool, one));
  if (!control) return false;
  const steps = await run.do(clickOn(control));
  const item = run.last.view.controls.find((one) => isUsable(one) && one.name === tool.item);
  if (item) steps.push(...(await run.do(clickOn(item))));
  else if (tool.item) return false;
  const known = new Set(
    [...view.controls, ...steps.slice(0, -1).flatMap((step) => step.view.controls)].map(({ key }) => key),
  );
  const agrees = run.last.view.controls.findLast(
    (one) =>
      isUsable(one) && one.kind === 'button' && !known.has(one.key) && one.family !== control.family && isYes(one),
  );
  if (tool.kind === 'remove' && agrees) steps.push(...(await run.do(clickOn(agrees))));
  return !run.isOver && steps.every(({ done, obstruction }) => done && !obstruction);
}

function isYes({ name }: Control): boolean {
  return ANSWERS_YES.test(name) || (REMOVES.test(name) && /\p{L}{2}/u.test(name));
}

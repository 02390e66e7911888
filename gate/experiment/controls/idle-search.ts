// A search field always takes what is typed. Does anything else on the page ever follow from that?
import { WAIT_FOR_CALM } from '../../record/action.js';
import { markersIn } from '../../record/markers.js';
import { findUsable, pageOf, shortcutTo } from '../../record/routes.js';
import { listsIn, type List } from '../../record/rows.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import { fill, withoutSearches } from '../forms/submissions.js';
import { canBeMade, hadEffect, knownMovesOf } from '../known-moves.js';
import { repeatMove, Run, type Lab } from '../lab.js';
import { toolsIn } from '../lists/find-tools.js';
import { narrowedList, NONSENSE, queryFor, waysToSearch } from '../lists/narrowing.js';
import { FEWEST_ROWS, type Tool } from '../lists/tools.js';
import { samplesOf } from '../sampling.js';
import { readersOf } from './filters.js';
import { lacksData } from './open-questions.js';
import { trying, type Failure } from './outcome.js';
import { usesByControl, type Use } from './uses.js';
import { compareWithout } from './without.js';

const MOST_SCREENS = 6;

export const idleSearches = trying(unprovenSearches, trySearch);

/** The fields that were never seen to hide anything. */
function unprovenSearches(exploration: Exploration): Tool[] {
  const hidRows = ({ step, trail, index }: Use): boolean =>
    narrowedList((trail.steps[index - 1] as Step).view, step.view) !== undefined;
  return toolsIn(exploration).filter(
    ({ kind, control }) => kind === 'search' && !usesByControl(exploration).get(control.key)?.some(hidRows),
  );
}

/** Asks for nonsense, which should hide every row, and for words of one row, which may be marked or suggested. */
async function trySearch(tool: Tool, lab: Lab, exploration: Exploration): Promise<Failure | undefined> {
  const { screen, seed, steps } = tool.trail;
  const actions = withoutSearches(shortcutTo(steps, tool.control.key), steps);
  const run = await Run.start(lab, { screen, seed, actions, compareFrom: actions.length });
  const full = await calm(run);
  const control = findUsable(full, tool.control.key);
  const list = control && longestListIn(full);
  const row = list?.rows.at(-1);
  if (!control || !list || !row || run.isOver) return undefined;

  const isInRow = (one: Control): boolean => list.rows.some(({ controls }) => controls.includes(one));
  const [start, first] = [run.last, run.trail.steps.length];
  const [longest = row.title] = row.texts.toSorted((a, b) => b.length - a.length);
  const queries = [...new Set([queryFor(row.title, list), queryFor(longest, list), NONSENSE])];
  for (const query of queries) {
    await run.do(fill(control, query), ...waysToSearch(control, full).flat(), WAIT_FOR_CALM);
    // The button beside it may have been the one that clears it.
    const isAsked = findUsable(run.last.view, control.key)?.field?.value === query;
    if (run.isOver || !isAsked || run.last.view.texts.join() !== full.texts.join()) return undefined;
  }
  const [step, shown] = [run.trail.steps[first] as Step, run.last];
  // It may work on a list that is out of sight. A framework draws that only once it is opened.
  if (!control.managed && shown.view.markup !== start.view.markup) return undefined;
  await run.do(...readersOf(control, { ...full, controls: full.controls.filter((one) => !isInRow(one)) }));
  if (control.managed) await lookAround(run, control, exploration);

  const isOwnValue = (fact: string): boolean => queries.some((query) => fact.endsWith(`=${query}`));
  const { differs } = await compareWithout(run, control, first, lab, { ignores: isOwnValue });
  if (differs || !step.done || (await hidesAnEntry(control, lab, exploration))) return undefined;
  const doubt = lacksData(run.trail.steps) ? 'data' : undefined;
  return [run, { fault: 'unread', step, shown, row: row.title, doubt }];
}

/** The rows beside it may be a menu, while its own list is empty until something is entered. */
async function hidesAnEntry(control: Control, lab: Lab, exploration: Exploration): Promise<boolean> {
  const entriesIn = ({ view }: Step): number => markersIn(view.texts.join()).length;
  const isListed = (step: Step): boolean => !!findUsable(step.view, control.key) && entriesIn(step) > 0;
  const [entry] = samplesOf(exploration, ({ step }, before) => isListed(step) && !isListed(before));
  const run = entry && (await repeatMove(lab, entry.trail, entry.index, isListed));
  if (!run) return false;
  const full = await calm(run);
  const before = run.last;
  await run.do(fill(control, NONSENSE), ...waysToSearch(control, full).flat(), WAIT_FOR_CALM);
  return entriesIn(run.last) < entriesIn(before);
}

function longestListIn(view: View): List | undefined {
  const sizeOf = ({ rows }: List): number => rows.flatMap(({ texts }) => texts).length;
  return listsIn(view)
    .filter(({ rows }) => rows.length >= FEWEST_ROWS)
    .sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

/** Opens the other screens that have the same field. */
async function lookAround(run: Run, { key }: Control, exploration: Exploration): Promise<void> {
  const moves = knownMovesOf(exploration).filter(
    ({ actions, step }) => actions.length === 1 && hadEffect(step) && findUsable(step.view, key),
  );
  const rankOf = ({ step, from }: (typeof moves)[number]): number =>
    Number(pageOf(step.view) !== pageOf(from)) * 1000 + step.texts.length;
  const opened = new Set<string>();
  for (const move of moves.sort((a, b) => rankOf(b) - rankOf(a))) {
    const screen = move.step.view.texts.join();
    if (run.isOver || opened.size >= MOST_SCREENS) break;
    if (move.step.control?.key === key || opened.has(screen) || !canBeMade(move, run.last.view)) continue;
    opened.add(screen);
    await run.do(...move.actions);
  }
}

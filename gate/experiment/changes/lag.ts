// A change to a list must show at once. It has not, if it shows only when something else makes the page draw itself.
import { markersIn } from '../../record/markers.js';
import { countOf, rowsGone, type List, type Row } from '../../record/rows.js';
import { maskNumbers, without } from '../../record/text.js';
import { notesOf, type Exploration, type Step } from '../../record/trail.js';
import { isTickable, type View } from '../../record/view.js';
import type { Fault } from '../fault.js';
import { calm, enterAgain, type MarkedForm } from '../forms/entering.js';
import { Run, type Lab } from '../lab.js';
import { adderFor, listOf, useOn } from '../lists/bench.js';
import type { Tool } from '../lists/tools.js';
import { writesIn } from '../reload.js';
import { DOUBTS, type Staleness } from './staleness.js';

type Deed = (run: Run) => Promise<unknown>;

interface Count {
  text: string;
  /** Among the texts of its wording. */
  place: number;
  /** It has moved as the list grew. */
  isLive: boolean;
}

const CLOCK = /\d:\d\d/;

/** `change` is a use of the tool on a row, or one more entry. */
export async function checkLag(
  run: Run,
  tool: Tool,
  change: 'use' | 'add',
  exploration: Exploration,
  lab: Lab,
): Promise<Fault<Staleness> | undefined> {
  const before = await calm(run);
  const [{ plan, trail: start }, list] = [run, listOf(tool, before)];
  const row = list?.rows[1];
  if (!list || !row) return undefined;
  const counts = countsIn(start.steps, list, tool);
  let adder: MarkedForm | undefined;
  const add: Deed = async (one) => (adder ??= await adderFor(tool, exploration, lab)) && enterAgain(one, adder);
  const use: Deed = (one) => useOn(one, tool, listOf(tool, one.last.view)?.rows[1] ?? row);
  if ((change === 'add' || tool.kind === 'tick') && counts.length === 0) return undefined;
  if (!(await (change === 'add' ? add(run) : use(run)))) return undefined;

  const after = await calm(run);
  const { trail } = run;
  const steps = trail.steps.slice(start.steps.length);
  const isStill = (view: View): boolean => row.names.every((name) => countOf(name, view) >= countOf(name, before));
  // A row that is struck through, or that offers Undo, has answered.
  const looksOf = (one?: Row): string => `${one?.texts.join()} ${one?.controls.map(({ dress }) => dress).join()}`;
  const stays = change === 'use' && tool.kind === 'remove' && looksOf(listOf(tool, after)?.rows[1]) === looksOf(row);
  // A bare number is told from the others by its place among them.
  const alike = (text: string, view: View): string[] =>
    besideList(tool, view).filter((one) => shapeOf(one) === shapeOf(text));
  const twinOf = ({ text, place }: Count, view: View): string | undefined =>
    alike(text, view).length === alike(text, before).length ? alike(text, view)[place] : undefined;
  const still = counts.filter((count) => twinOf(count, after) === count.text);
  if (!stays && still.length === 0) return undefined;

  const isKept = notesOf(steps, 'store').some(({ same }) => !same) || steps.some((step) => writesIn(step).length > 0);
  const redraw: Deed = isKept ? (one) => one.do({ kind: 'reload' }) : change === 'add' ? use : add;
  const element = steps.find((step) => step.element && step.action.kind !== 'fill')?.element;
  const isRedrawn = await redraw(run);
  const redrawn = await calm(run);
  const found = { trail, element, other: run.trail };
  const [gone, second] = rowsGone(list, before, redrawn);
  const isLateRemoval = stays && gone === row && !second;
  const moved = still.filter((count) => twinOf(count, redrawn) !== count.text);

  if (isRedrawn && (isLateRemoval || moved.length > 0 || (!isKept && still.some(({ isLive }) => isLive)))) {
    const control = await Run.start(lab, plan);
    await redraw(control);
    const plain = await calm(control);
    if (isLateRemoval && isStill(plain))
      return { ...found, what: { kind: 'late-removal', text: row.title, redraw: isKept ? 'reload' : 'action' } };
    const late = still.find(
      (count) => twinOf(count, redrawn) && twinOf(count, plain) && twinOf(count, redrawn) !== twinOf(count, plain),
    );
    // A total that is worked out as the page loads may otherwise wait for its button.
    const isSize = late && new RegExp(`\\b${listOf(tool, redrawn)?.size}\\b`).test(twinOf(late, redrawn) ?? '');
    const doubt = isKept && !late?.isLive && !isSize ? DOUBTS.tally : undefined;
    if (late)
      return {
        ...found,
        doubt,
        what: {
          kind: 'count',
          text: late.text,
          times: countOf(late.text, after),
          redraw: isKept ? 'reload' : 'action',
        },
      };
  }
  return undefined;
}

function shapeOf(text: string): string {
  return maskNumbers(text).replace(/s\b/g, '');
}

function besideList(tool: Tool, view: View): string[] {
  const inRows = listOf(tool, view)?.rows.flatMap(({ texts }) => texts) ?? [];
  const [first = ''] = inRows;
  const at = view.texts.findIndex(
    (text, index) => text === first && view.texts[index + 1] === (inRows[1] ?? view.texts[index + 1]),
  );
  return [...view.texts.slice(0, Math.max(at, 0)), ...without(view.texts.slice(Math.max(at, 0)), inRows)];
}

/** The numbers beside a list that have moved as it grew, or that tell how many rows it has or once had. */
function countsIn(steps: readonly Step[], list: List, tool: Tool): Count[] {
  const beside = besideList(tool, (steps.at(-1) as Step).view);
  const ticked = list.rows.filter(({ controls }) => controls.some((one) => isTickable(one) && one.chosen)).length;
  const first = steps.find(({ view }) => view.url === steps.at(-1)?.view.url)?.view;
  const sizes = [list.size, ticked, list.size - ticked, (first && listOf(tool, first)?.size) ?? 0];
  return beside.flatMap((text, index) => {
    const place = beside.slice(0, index).filter((one) => shapeOf(one) === shapeOf(text)).length;
    const hasMoved =
      first !== undefined && !first.texts.includes(text) && first.texts.some((one) => shapeOf(one) === shapeOf(text));
    const isSize = (text.match(/\d+/g) ?? []).some(
      (number) => sizes.includes(Number(number)) && (number !== '0' || list.rows.some(isTyped)),
    );
    return /\d/.test(text) && !CLOCK.test(text) && (hasMoved || isSize) ? { text, place, isLive: hasMoved } : [];
  });
}

function isTyped({ title }: Row): boolean {
  return markersIn(title).length > 0;
}

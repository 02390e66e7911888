// The numbers beside a list that tell of it: how many rows it has, how many are ticked, what they add up to.
import { isTickable } from '../../record/controls.js';
import type { List } from '../../record/rows.js';
import { maskNumbers } from '../../record/text.js';
import type { Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { numbersIn } from './columns.js';
import { listOf, type Tool } from './tools.js';

export interface Tally {
  tool: Tool;
  /** Its wording, and its place among the texts that are worded so. */
  shape: string;
  place: number;
  /** What it should say. */
  measure: (view: View) => number;
  isSum: boolean;
}

const ticked = ({ rows }: List): number =>
  rows.filter(({ controls }) => controls.some((one) => isTickable(one) && one.chosen)).length;
const sum = ({ rows }: List): number => rows.reduce((all, { texts }) => all + (texts.flatMap(numbersIn)[0] ?? 0), 0);
const MEASURES = [({ size }: List): number => size, ticked, (list: List): number => list.size - ticked(list), sum];

function shapeOf(text: string): string {
  return maskNumbers(text).replace(/s\b/g, '');
}

function textsBeside(tool: Tool, view: View): string[] {
  const [from, to] = listOf(tool, view)?.span ?? [0, 0];
  return view.texts.toSpliced(from, to - from).filter((text) => /\d/.test(text));
}

export function textOf({ tool, shape, place }: Tally, view: View): string | undefined {
  return textsBeside(tool, view).filter((text) => shapeOf(text) === shape)[place];
}

export function isRight(tally: Tally, view: View): boolean {
  return numbersIn(textOf(tally, view) ?? '').some((number) => Math.abs(number - tally.measure(view)) < 0.01);
}

/** The numbers that are right at the last step, or were when its screen first came up. */
export function talliesIn(steps: readonly Step[], tool: Tool): Tally[] {
  const { view } = steps.at(-1) as Step;
  const first = (steps.find((step) => step.view.url === view.url) as Step).view;
  const shapes = textsBeside(tool, view).map(shapeOf);
  return shapes
    .flatMap((shape, index) =>
      MEASURES.map((measureOf) => {
        const measure = (one: View): number =>
          measureOf(listOf(tool, one) ?? { kind: 0, rows: [], size: 0, span: [0, 0] });
        const place = shapes.slice(0, index).filter((one) => one === shape).length;
        return { tool, shape, place, measure, isSum: measureOf === sum };
      }),
    )
    .filter((tally) => isRight(tally, view) || isRight(tally, first));
}

/** The tallies that a change of the list has left as they were, and wrong. */
export function leftBehind(tallies: readonly Tally[], before: View, after: View): Tally[] {
  return tallies.filter(
    (tally) =>
      tally.measure(after) !== tally.measure(before) &&
      textOf(tally, after) === textOf(tally, before) &&
      !isRight(tally, after),
  );
}

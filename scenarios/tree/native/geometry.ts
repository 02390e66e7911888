import type { Box } from '../node.js';

export interface Point {
  x: number;
  y: number;
}

export const areaOf = ({ width, height }: Box): number => width * height;
export const bottomOf = ({ y, height }: Box): number => y + height;
export const rightOf = ({ x, width }: Box): number => x + width;
export const middleOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** Negative by as much as they overlap. */
export const gapAcross = (one: Box, other: Box): number => Math.max(one.x - rightOf(other), other.x - rightOf(one));
export const gapDown = (one: Box, other: Box): number => Math.max(one.y - bottomOf(other), other.y - bottomOf(one));

export const areSideBySide = (one: Box, other: Box): boolean => gapDown(one, other) < 0 && gapAcross(one, other) >= -1;

/** A number that is missing or broken counts as 0. */
export function boxOf(...numbers: (string | number | undefined)[]): Box {
  const [x = 0, y = 0, width = 0, height = 0] = numbers.map((one) => (Number.isFinite(Number(one)) ? Number(one) : 0));
  return { x, y, width: Math.max(0, width), height: Math.max(0, height) };
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x < rightOf(box) && y >= box.y && y < bottomOf(box);
}

export function intersection(one: Box, other: Box): Box {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  return boxOf(x, y, Math.min(rightOf(one), rightOf(other)) - x, Math.min(bottomOf(one), bottomOf(other)) - y);
}

export function union(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  return boxOf(x, y, Math.max(...boxes.map(rightOf)) - x, Math.max(...boxes.map(bottomOf)) - y);
}

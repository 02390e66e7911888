// A finger, as WebDriver's actions. Every driver takes these, while its `mobile:` gestures are its own.
import { LONG_PRESS_MS } from '../driver/driver.js';
import { HEADINGS } from '../driver/geometry.js';
import type { Direction } from '../steps/command.js';
import { middleOf, type Point } from '../tree/native/geometry.js';
import type { Box } from '../tree/node.js';

/** The share of a box that a stroke crosses. It keeps off the edges, where the system has gestures of its own. */
const REACH = 0.6;

const DOWN = { type: 'pointerDown', button: 0 };
const UP = { type: 'pointerUp', button: 0 };
const pause = (duration: number) => ({ type: 'pause', duration });

function moveTo({ x, y }: Point, duration = 0): object {
  return { type: 'pointerMove', origin: 'viewport', x: Math.round(x), y: Math.round(y), duration };
}

function finger(from: Point, ...actions: object[]): object[] {
  return [{ type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions: [moveTo(from), ...actions] }];
}

export const doubleTap = (box: Box) => finger(middleOf(box), DOWN, pause(50), UP, pause(100), DOWN, pause(50), UP);
export const longPress = (box: Box) => finger(middleOf(box), DOWN, pause(LONG_PRESS_MS), UP);
export const stroke = (from: Point, to: Point) => finger(from, DOWN, moveTo(to, 250), UP);

export function swipe(box: Box, direction: Direction): object[] {
  return stroke(along(box, direction, -REACH / 2), along(box, direction, REACH / 2));
}

/** It starts on an element, and goes on beyond it: a small one has no room for a swipe. */
export function flick(box: Box, screen: Box, direction: Direction): object[] {
  const from = along(box, direction, -REACH / 2);
  const { x, y } = along({ ...screen, x: from.x - screen.width / 2, y: from.y - screen.height / 2 }, direction, REACH);
  const within = (value: number, extent: number) => Math.min(Math.max(value, 1), extent - 1);
  return stroke(from, { x: within(x, screen.width), y: within(y, screen.height) });
}

/** The finger goes against the direction, and rests before it lifts, so that nothing flies past unseen. */
export function scroll(box: Box, direction: Direction): object[] {
  const [from, to] = [along(box, direction, REACH / 2), along(box, direction, -REACH / 2)];
  return finger(from, DOWN, moveTo(to, 500), pause(200), UP);
}

function along(box: Box, direction: Direction, share: number): Point {
  const [{ x, y }, way] = [middleOf(box), HEADINGS[direction]];
  return { x: x + way.x * share * box.width, y: y + way.y * share * box.height };
}

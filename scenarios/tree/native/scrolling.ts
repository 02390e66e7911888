// Where on a screen a finger goes to scroll or to swipe.
import type { Direction } from '../../steps/command.js';
import type { Box } from '../node.js';
import { areaOf, areSideBySide, boxOf, intersection } from './geometry.js';
import type { NativeNode } from './node.js';

/** The screen, or the dialog on it, down to the keyboard. */
export function touchArea(root: NativeNode): Box {
  const placed = root.all().filter((node) => node.is('placed'));
  const { box } = placed.findLast(({ role }) => role === 'dialog') ?? root;
  const keyboard = placed.find(({ role }) => role === 'keyboard');
  return keyboard ? intersection(box, boxOf(box.x, 0, box.width, keyboard.box.y)) : box;
}

/** The largest view that scrolls that way. A stroke across a list that does not would swipe one of its rows. */
export function scrollArea(root: NativeNode, direction: Direction): Box | undefined {
  const isAcross = direction === 'left' || direction === 'right';
  const scrollers = root.all().filter((node) => node.is('scrollable'));
  const fitting = scrollers.filter((node) => scrollsAcross(node) === isAcross);
  const [largest] = fitting.toSorted((one, other) => areaOf(other.box) - areaOf(one.box));
  if (largest) return intersection(largest.box, touchArea(root));
  return isAcross ? undefined : touchArea(root);
}

/** A page source does not say which way a view scrolls. */
function scrollsAcross({ source, box, children }: NativeNode): boolean {
  if (/Horizontal|Pager/.test(source?.tag ?? '')) return true;
  const [first, ...others] = children.filter((child) => child.is('placed'));
  const isOneLine = first && others.length > 0 && others.every((other) => areSideBySide(other.box, first.box));
  return isOneLine === true || box.width > 2 * box.height;
}

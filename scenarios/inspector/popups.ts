import { ancestry, holds, isShown, nodesIn, type UiNode, type UiTree } from '../tree/node.js';
import { isField, isToggle, takesClicks } from './roles.js';
import { textOf } from './text.js';

const LONGEST_PROSE = 2000;
const BARS = ['banner', 'navigation', 'contentinfo'];

/** Something that lies over the screen. */
export interface Popup {
  ref: string;
  /** What it says, apart from its controls. */
  prose: string;
  controls: { ref: string; label: string; text: string; looksLikeClose: boolean }[];
  /** Its content, if that is a frame. */
  frame?: string;
  /** No larger than a tooltip or a menu. */
  isSmall: boolean;
  isDialog: boolean;
  isKeyboard: boolean;
  /** It has something to say, and the screen around it is dimmed. */
  hasBackdrop: boolean;
}

/** The outermost floating box around `node` that does not also hold `beneath`. */
export function layerOf(node: UiNode, beneath?: UiNode): UiNode | undefined {
  return ancestry(node).findLast((outer) => outer.is('floating') && !(beneath && holds(outer, beneath)));
}

export function isInPopup(node: UiNode): boolean {
  return ancestry(node).some((outer) => outer.is('dialog'));
}

/** What `cover` is part of. Without one, whatever dialog is on top. */
export function popupOver(tree: UiTree, cover?: UiNode, beneath?: UiNode): Popup | undefined {
  const layer = cover && layerOf(cover, beneath);
  if (cover && !layer) return undefined;
  const own = layer && popupOf(tree, layer);
  if (own && hasContent(own)) return own;
  // An empty layer is a backdrop, and its panel stands beside it.
  const isPanel = (one: UiNode) =>
    (layer ? one.is('floating') && !BARS.includes(one.role) : one.is('dialog')) && !(beneath && holds(one, beneath));
  const panels = nodesIn(tree.root).filter((one) => isPanel(one) && isOnTop(tree, one));
  const outermost = panels.filter((one) => !panels.some((other) => other !== one && holds(other, one)));
  return outermost.map((one) => popupOf(tree, one)).findLast(hasContent) ?? own;
}

export function popupOf(tree: UiTree, root: UiNode): Popup {
  const inside = nodesIn(root);
  const clickable = inside.filter((one) => one !== root && (takesClicks(one) || one.is('closer')) && isShown(one));
  const isButton = ({ role }: UiNode) => role === 'button' || role === 'link';
  const innermost = clickable.filter(
    (one) =>
      isButton(one) ||
      !clickable.some((other) => other !== one && (holds(one, other) || (isButton(other) && holds(other, one)))),
  );
  const buttons = innermost.filter((one) => !isField(one) && !isToggle(one) && one.role !== 'label');
  const prose = textOf(root, (one) => buttons.includes(one)).slice(0, LONGEST_PROSE);
  return {
    ref: root.ref,
    prose,
    controls: buttons.map(controlOf),
    frame: inside.find(({ role }) => role === 'frame')?.ref,
    isSmall: root.box.width * root.box.height < (tree.size.width * tree.size.height) / 2,
    isDialog: root.is('dialog'),
    isKeyboard: root.role === 'keyboard',
    hasBackdrop: prose !== '' && tree.hasBackdrop?.() === true,
  };
}

function controlOf(button: UiNode): Popup['controls'][number] {
  const text = textOf(button);
  const names = nodesIn(button).flatMap(({ name, hints }) => [name, ...hints]);
  const leavesPage = button.href !== undefined && !button.href.startsWith('#');
  const label = leavesPage ? 'a link' : (names.find((name) => name !== '' && name !== text) ?? '');
  return { ref: button.ref, label, text, looksLikeClose: button.is('closer') };
}

function hasContent({ prose, controls, frame, isKeyboard }: Popup): boolean {
  return prose !== '' || controls.length > 0 || frame !== undefined || isKeyboard;
}

function isOnTop({ size }: UiTree, node: UiNode): boolean {
  const { x, y, width, height } = node.box;
  const isWithin = (middle: number, extent: number) => middle >= 0 && middle < extent;
  return isWithin(x + width / 2, size.width) && isWithin(y + height / 2, size.height) && isShown(node) && !node.cover();
}

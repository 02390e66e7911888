// What each control is called, where the source leaves that to the eye.
import { isControl, isField, isToggle, takesClicks } from '../../inspector/roles.js';
import type { Box } from '../node.js';
import { areaOf, areSideBySide, gapAcross, gapDown } from './geometry.js';
import { isProse, type NativeNode } from './node.js';

const LONGEST_LABEL = 60;
const MOST_LABEL_PARTS = 3;
/** The words of an id that do not say what the element does. */
const NOISE = /^(btn|button|ic|icon|iv|img|image|view|circle|fill|dialog|popup|modal|banner|sheet|ad|promo)$/;

export function nameControls(root: NativeNode): void {
  const nodes = root.all();
  for (const node of nodes.toReversed()) settleControl(node, root.box);
  const items = nodes.filter((node) => isProse(node) || (isControl(node) && !node.parent?.closest(isControl)));
  for (const [index, node] of items.entries()) {
    const label = isField(node)
      ? labelBefore(node, items.slice(Math.max(0, index - MOST_LABEL_PARTS), index))
      : undefined;
    if (label) node.hints.unshift(label.text);
  }
  for (const toggle of nodes.filter(isToggle)) {
    const label = toggle.children.length === 0 ? labelBeside(toggle) : undefined;
    if (!label || (toggle.name && toggle.name !== label.text)) continue;
    toggle.labels = [label];
    toggle.hints.unshift(label.text);
    // It would be read twice.
    toggle.text = '';
  }
  for (const node of nodes) if (node.is('clickable') && !isControl(node)) settleRow(node);
}

/** Those within it are settled already. */
function settleControl(node: NativeNode, screen: Box): void {
  // A whole screen is clickable only so that no touch gets through it.
  if (areaOf(node.box) > areaOf(screen) / 2 && !isControl(node)) node.mark({ clickable: false });
  if (node.is('clickable')) absorbMarker(node);
  const isSimple = () => !node.children.some((child) => child.has(takesClicks));
  if (node.is('clickable') && /^(generic|img)$/.test(node.role) && isSimple()) node.role = 'button';
  if (!isControl(node)) return;

  const parts = node.all().filter((one) => isWordsOf(node, one) && (one.text || (one !== node && one.name)));
  if (node.role === 'combobox') node.value ||= wordsOf(parts);
  // Compose draws the label and the placeholder inside the field.
  else if (isField(node)) node.hints.push(...parts.map(({ text, name }) => text || name));
  else nameBy(parts, node);
  // Flutter joins the texts of one control with line breaks.
  if (node.name.trim().includes('\n')) node.hints.push(node.name.trim().replace(/\n.*/s, ''));
  node.mark({ closer: node.ids.some(meansClose) });
}

/** A tap on its middle might hit a control within it. Then its texts take the tap in its place. */
function settleRow(row: NativeNode): void {
  const controls = row.all().filter((one) => one !== row && takesClicks(one));
  const texts = row.all().filter(isProse);
  if (controls.length === 0) return nameBy(texts, row);
  const [title] = texts;
  if (!title) return;
  title.ids = [...title.ids, ...row.ids];
  if (row.name) title.hints.push(row.name);
  row.mark({ clickable: false }).name = '';
  for (const text of texts) text.mark({ clickable: !controls.some(({ labels }) => labels?.includes(text)) });
}

/** A title names it, without the summary under it. */
function nameBy(parts: NativeNode[], control: NativeNode): void {
  const shown = parts.some(({ text }) => text) ? parts.filter(({ text }) => text) : parts;
  const [first] = shown;
  if (control.name || !first) return;
  control.name = wordsOf(shown.filter((one) => one === first || gapDown(one.box, first.box) < 0));
  if (wordsOf(shown) !== control.name) control.hints.push(wordsOf(shown));
}

const wordsOf = (parts: NativeNode[]) => parts.map(({ text, name }) => text || name).join(' ');

function isWordsOf(control: NativeNode, node: NativeNode): boolean {
  return !isField(control) || node.closest(isControl) === control;
}

/** Compose tells what a clickable box is by an empty child of that class. */
function absorbMarker(box: NativeNode): void {
  const isMarker = (child: NativeNode) =>
    isControl(child) &&
    child.source?.attributes.clickable === 'false' &&
    child.source.attributes.checkable !== 'true' &&
    child.children.length === 0 &&
    child.name + child.text + child.value + child.ids.join('') === '';
  const marker = box.children.find(isMarker);
  if (!marker) return;
  if (!isField(box)) box.role = marker.role;
  marker.role = 'generic';
}

function meansClose(id: string): boolean {
  const words = id.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  return /^(close|dismiss|xmark)$/.test(words.filter((word) => !NOISE.test(word)).join(''));
}

/** Short text to its left or close above it, with nothing between them. In "Name (required)" it is the first part. */
function labelBefore({ box }: NativeNode, before: NativeNode[]): NativeNode | undefined {
  const texts = before.slice(before.findLastIndex((one) => !isProse(one) || one.role === 'heading') + 1);
  const last = texts.at(-1);
  if (!last) return undefined;
  const isBeside = (one: NativeNode) => areSideBySide(one.box, box);
  const isAbove = (one: NativeNode) =>
    one.box.y < box.y &&
    gapAcross(one.box, box) < 0 &&
    gapDown(one.box, box) <= Math.min(box.height, 1.5 * one.box.height);
  const label = texts.find(
    (one) => (one === last || areSideBySide(one.box, last.box)) && (isBeside(one) || isAbove(one)),
  );
  return label && label.text.length <= LONGEST_LABEL && !/[.!]\s*$/.test(label.text) ? label : undefined;
}

/** The nearest text on its line. Of a title with a summary under it, the title. */
function labelBeside({ box, parent }: NativeNode): NativeNode | undefined {
  for (const outer of [parent, parent?.parent, parent?.parent?.parent]) {
    const texts = outer?.all().filter((one) => areSideBySide(one.box, box) && isProse(one)) ?? [];
    const [nearest] = texts.toSorted((one, other) => gapAcross(one.box, box) - gapAcross(other.box, box));
    if (!nearest) continue;
    const isInOneColumn = (one: NativeNode) => one.box.x === nearest.box.x && isProse(one);
    const isColumn = nearest.parent && (nearest.parent !== outer || outer.role === 'listitem');
    return (isColumn ? nearest.parent?.children : texts)?.find(isInOneColumn);
  }
  return undefined;
}

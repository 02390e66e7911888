// Which elements belong together, so that a step can name a button by the row that it lies in.
import { isField, takesClicks } from '../../inspector/roles.js';
import { areSideBySide, bottomOf, union } from './geometry.js';
import { isProse, NativeNode } from './node.js';

const LINE = 'line';

export function groupRows(root: NativeNode): void {
  for (const node of root.all()) {
    const { parent, source } = node;
    if (parent?.role === 'list' && node.role === 'generic' && node.children.length > 0) node.role = 'listitem';
    node.template = isCell(node) ? '' : `${source?.tag} ${source?.attributes['resource-id'] ?? ''}`;
  }
  for (const node of root.all()) if (!node.closest(({ role }) => role === 'listitem')) wrapLines(node);
}

/** The first words of the row that it lies in. */
export function captionOf(node: NativeNode): NativeNode | undefined {
  const row = node.closest(({ role, template }) => role === 'listitem' || template === LINE);
  return row?.all().find(isProse);
}

/** The cards of a grid stand side by side too, but are equally wide. */
function isCell({ box, parent }: NativeNode): boolean {
  const [first, second] = parent?.children ?? [];
  if (!first || !second || parent?.role === 'list') return false;
  return areSideBySide(first.box, second.box) && first.box.width !== second.box.width && box.y < bottomOf(first.box);
}

/** Compose, SwiftUI and React Native leave a row's own box out of the source. */
function wrapLines(parent: NativeNode): void {
  const bands = bandsOf(parent.children);
  const isButton = (node: NativeNode) => takesClicks(node) && !isField(node);
  const lines = bands.filter((band) => band.some((one) => one.has(isButton)) && band.some((one) => one.has(isProse)));
  const captions = lines.flatMap((band) => (band.length > 1 ? (band.find(isProse) ?? []) : []));
  // A row that has lost its button is still a row, and must not borrow its neighbour's.
  const isLikeCaption = (one: NativeNode) =>
    one.role !== 'heading' && captions.some(({ box }) => box.x === one.box.x && box.height === one.box.height);
  const isLine = (band: NativeNode[]) =>
    (band.length > 1 && lines.includes(band)) || band.some((one) => isProse(one) && isLikeCaption(one));
  if (bands.length > 1) parent.adopt(bands.flatMap((band) => (isLine(band) ? lineOf(band) : band)));
}

function lineOf(band: NativeNode[]): NativeNode {
  const facts = { box: union(band.map(({ box }) => box)), order: Math.max(...band.map(({ order }) => order)) };
  const line = new NativeNode(undefined, { ...facts, isVisible: band.some(({ isVisible }) => isVisible) }, band);
  line.template = LINE;
  return line;
}

/** Runs of siblings that stand side by side. What spans many rows joins none of them. */
function bandsOf(siblings: NativeNode[]): NativeNode[][] {
  const bands: NativeNode[][] = [];
  for (const node of siblings) {
    const isBeside = (band?: NativeNode[]) => band?.some(({ box }) => areSideBySide(box, node.box)) === true;
    const isAlike = (band?: NativeNode[]) => band?.every(({ box }) => node.box.height <= 4 * box.height) === true;
    const band = [node];
    // A button beside a title and its summary joins the two.
    while (isBeside(bands.at(-1)) && isAlike(bands.at(-1))) band.unshift(...(bands.pop() ?? []));
    bands.push(band);
  }
  return bands;
}

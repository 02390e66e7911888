// What a person can get to, and what lies over what. A page source says neither, so both come from boxes and order.
import { isControl, takesClicks } from '../../inspector/roles.js';
import { holds, type Box } from '../node.js';
import { areaOf, contains, intersection, middleOf } from './geometry.js';
import { isProse, NOWHERE, type NativeNode } from './node.js';

const BARS = ['banner', 'navigation', 'contentinfo'];
/** The share of the screen that a scrim, or a screen on top of another, fills at least. */
const MOST = 0.7;

/** `away` is as good as off the screen: scrolled under a bar, or on a screen that another has replaced. */
type Verdict = NativeNode | 'away' | undefined;

export function settleLayers(root: NativeNode): void {
  clip(root, root.box);
  const layers = new Layers(root);
  const verdicts = root.all().map((node) => [node, layers.verdictOn(node)] as const);
  for (const [node, verdict] of verdicts.toReversed()) {
    const isPlaced = verdict !== 'away' && (node.isVisible || verdict !== undefined);
    if (verdict !== 'away') node.coveredBy = verdict;
    node.mark({
      placed: isPlaced,
      unreadable: !isPlaced && node.children.every((child) => child.is('unreadable')),
      scrollable: node.is('scrollable') && isPlaced && (!node.coveredBy || node.coveredBy.role === 'keyboard'),
    });
  }
}

function clip(node: NativeNode, viewport: Box): void {
  if (node.box !== NOWHERE) node.box = intersection(node.box, viewport);
  const clips = node.is('scrollable') && node.box !== NOWHERE;
  for (const child of node.children) clip(child, clips ? node.box : viewport);
}

const isScroller = (node: NativeNode) => node.is('scrollable');
const isSeen = (node: NativeNode) => node.isVisible && areaOf(node.box) > 0;
const isContent = (node: NativeNode) => isSeen(node) && (node.text !== '' || isControl(node));
const areRelated = (one: NativeNode, other: NativeNode) => holds(one, other) || holds(other, one);

class Layers {
  /** From the bottom to the top. */
  private readonly painted: NativeNode[];
  private readonly levels: Map<NativeNode, number>;
  private readonly solids: NativeNode[];
  private readonly bars: NativeNode[];
  private readonly modal?: NativeNode;
  private readonly keyboard?: NativeNode;
  private readonly scrims = new Map<NativeNode, boolean>();
  private readonly popups = new Map<NativeNode, NativeNode[]>();

  constructor(private readonly root: NativeNode) {
    this.painted = inDrawingOrder(root).filter(isSeen);
    this.levels = new Map(inDrawingOrder(root).map((node, level) => [node, level]));
    this.solids = this.painted.filter(({ isSolid }) => isSolid);
    this.bars = this.painted.filter(({ role }) => BARS.includes(role));
    this.modal = this.painted.findLast(({ role }) => role === 'dialog');
    this.keyboard = this.painted.findLast(({ role }) => role === 'keyboard');
    this.modal?.mark({ floating: true, dialog: true, opaque: true });
    this.keyboard?.mark({ floating: true, opaque: true });
  }

  verdictOn(node: NativeNode): Verdict {
    const { modal, keyboard } = this;
    if (node.box === NOWHERE) return node.parent?.closest(({ isVisible }) => !isVisible) && 'away';
    if (areaOf(node.box) === 0) return 'away';
    if (node === keyboard) return undefined;
    if (modal && !areRelated(modal, node)) return modal;
    const point = middleOf(node.box);
    if (keyboard && contains(keyboard.box, point) && !holds(node, keyboard)) return keyboard;
    if (modal) return undefined;

    const scroller = node.parent?.closest(isScroller);
    if (scroller && this.bars.some((bar) => contains(bar.box, point) && !areRelated(bar, scroller))) return 'away';
    const over = node.isVisible ? this.solidOver(node) : this.layerOverHidden(node);
    if (!over) return undefined;
    const layer = branchOf(over, node);
    if (this.isScreen(layer)) return 'away';
    // A bare button, or a bar of them, is no popup. Over a text it is the card's own, and else scrolling gets past it.
    if (!this.isLarge(layer) && !layer.has(isProse)) return !takesClicks(node) ? undefined : scroller ? 'away' : over;
    return this.asPopup(layer).findLast(({ box }) => contains(box, point)) ?? over;
  }

  private solidOver(node: NativeNode): NativeNode | undefined {
    // A list may reach under the bars around it, though it is drawn after them.
    const staysBelow = (solid: NativeNode) => !holds(solid.parent?.closest(isScroller) ?? this.root, node);
    return this.solids.findLast((solid) => this.liesOver(solid, node) && !staysBelow(solid));
  }

  /** iOS has empty views over every screen. One that hides a node has hidden all that lies under it. */
  private layerOverHidden(node: NativeNode): NativeNode | undefined {
    const hidesAll = (layer: NativeNode) => {
      const isUnder = (one: NativeNode) => this.liesOver(layer, one) && isContent(one);
      const isScrim = this.scrims.get(layer) ?? (this.partsOf(layer).some(isContent) && !this.painted.some(isUnder));
      this.scrims.set(layer, isScrim);
      return isScrim;
    };
    const point = middleOf(node.box);
    const isPart = (one: NativeNode) => contains(one.box, point) && this.scrims.get(one) !== false;
    const layers = this.painted.filter((one) => isPart(one) && this.liesOver(one, node));
    return layers.map((one) => branchOf(one, node)).find(hidesAll);
  }

  private liesOver(one: NativeNode, node: NativeNode): boolean {
    const isLater = () => (this.levels.get(one) ?? 0) > (this.levels.get(node) ?? 0);
    return contains(one.box, middleOf(node.box)) && isLater() && !areRelated(one, node);
  }

  /** Marks a layer as a popup, and returns its parts from the bottom to the top. */
  private asPopup(layer: NativeNode): NativeNode[] {
    const known = this.popups.get(layer);
    if (known) return known;
    const parts = this.partsOf(layer);
    for (const part of parts) {
      part.mark({ opaque: !this.isLarge(part) && part.has(isContent) });
      if (part.parent !== layer.parent) continue;
      const liesOnScrim = this.isLarge(layer) || part.parent?.children.some((one) => one.isSolid && this.isLarge(one));
      part.mark({ floating: true, dialog: liesOnScrim === true && part.has(isContent) });
    }
    this.popups.set(layer, parts);
    return parts;
  }

  /** The panel of an empty scrim is drawn after it. */
  private partsOf(layer: NativeNode): NativeNode[] {
    const siblings = layer.parent ? byOrder(layer.parent.children) : [];
    const panels = this.isLarge(layer) && !layer.has(isContent) ? siblings.slice(siblings.indexOf(layer) + 1) : [];
    return [layer, ...panels].flatMap((one) => inDrawingOrder(one)).filter(isSeen);
  }

  private isScreen(layer: NativeNode): boolean {
    const isChrome = (one: NativeNode) => one.role === 'banner' || (isScroller(one) && this.isLarge(one));
    return this.isLarge(layer) && layer.has((one) => isSeen(one) && isChrome(one));
  }

  private isLarge({ box }: NativeNode): boolean {
    return areaOf(box) >= MOST * areaOf(this.root.box);
  }
}

/** The outermost box around `node` that can be seen and does not hold `other`. */
function branchOf(node: NativeNode, other: NativeNode): NativeNode {
  let branch = node;
  for (let outer = node.parent; outer && !holds(outer, other); outer = outer.parent) if (isSeen(outer)) branch = outer;
  return branch;
}

function inDrawingOrder(node: NativeNode, nodes: NativeNode[] = []): NativeNode[] {
  nodes.push(node);
  for (const child of byOrder(node.children)) inDrawingOrder(child, nodes);
  return nodes;
}

function byOrder(siblings: NativeNode[]): NativeNode[] {
  return siblings.every(({ order }) => order > 0)
    ? siblings.toSorted((one, other) => one.order - other.order)
    : siblings;
}

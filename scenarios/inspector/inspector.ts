// Every question that a scenario asks of a screen. It runs beside the tree: inside a page, or over an app's page source.
// Arguments and answers are plain data.
import { ancestry, holds, isShown, nodesIn, overlap, type UiNode, type UiTree } from '../tree/node.js';
import { boxAround, inArea } from './area.js';
import { candidatesOf, namedControls, subjectOf, type Candidate } from './candidates.js';
import { locate, type Location, type Terms } from './locate.js';
import { isInPopup, layerOf, popupOf, popupOver, type Popup } from './popups.js';
import { isControl, type Kind } from './roles.js';
import { linesOf, passagesOf, textOf } from './text.js';

export interface Screen {
  address: string;
  title: string;
  /** The first one outside a popup, or else the title. */
  heading: string;
  isPartial: boolean;
  canScroll: boolean;
}

/** What stands on a screen beside an element that a step has used. */
export interface Surroundings {
  screen: Screen;
  names: string[];
}

export interface Reading {
  state: 'shown' | 'covered' | 'absent';
  target?: string;
  cover?: string;
}

/** An answer that found nothing names the frames in which to go on. */
type WithFrames<Value> = Value & { frames: string[] };

export class Inspector {
  readonly #tree: UiTree;

  constructor(tree: UiTree) {
    this.#tree = tree;
  }

  locate(terms: Terms, withSurroundings = false): WithFrames<Location> & { surroundings?: Surroundings } {
    const location = locate(this.#tree.root, terms);
    if (location.state !== 'ready') return { ...location, frames: this.frames() };
    if (!withSurroundings) return { ...location, frames: [] };
    const others = namedControls(this.#tree, terms.kind).filter(({ node }) => node.ref !== location.ref);
    const names = [...new Set(others.map(({ name }) => name))];
    return { ...location, frames: [], surroundings: { screen: this.screen(), names } };
  }

  /** Text that is only dimmed by a backdrop can still be read. */
  read({ text, area, affirmed }: { text: string; area?: string; affirmed: boolean }): WithFrames<Reading> {
    const { root } = this.#tree;
    const passages = inArea(root, passagesOf(root, text, affirmed), area);
    let reading: Reading = { state: 'absent' };
    for (const { node } of passages) {
      const cover = affirmed ? opaqueCoverOf(node) : undefined;
      if (!cover) return { state: 'shown', frames: [] };
      reading = { state: 'covered', target: boxAround(node).ref, cover: cover.ref };
    }
    return { ...reading, frames: this.frames() };
  }

  candidates(kind: Kind): WithFrames<{ candidates: Candidate[]; subject: string }> {
    return { candidates: candidatesOf(this.#tree, kind), subject: subjectOf(this.#tree, kind), frames: this.frames() };
  }

  screen(): Screen {
    const { root, address, title, isPartial = false } = this.#tree;
    const nodes = nodesIn(root);
    const heading = nodes.find((node) => node.role === 'heading' && isShown(node) && !isInPopup(node));
    const canScroll = nodes.some((node) => node.is('scrollable'));
    return { address, title, heading: heading ? textOf(heading) : title, isPartial, canScroll };
  }

  frames(): string[] {
    return nodesIn(this.#tree.root).flatMap((node) => (node.role === 'frame' && node.is('placed') ? node.ref : []));
  }

  lines(): string[] {
    return linesOf(this.#tree.root);
  }

  /** Changes whenever something moves, as it does in a scroll that has not reached the end. */
  layout(): string {
    const leaves = nodesIn(this.#tree.root).filter(({ role, children }) => role !== 'text' && children.length <= 1);
    return leaves.map(({ box, text }) => `${Math.round(box.x)},${Math.round(box.y)}${text}`).join();
  }

  /** Nothing of the screen can be read, as when only a dialog is in the tree. */
  isBlank(): boolean {
    if (this.#tree.isPartial) return true;
    const isContent = (node: UiNode) => (isControl(node) || /^(img|frame)$/.test(node.role)) && isShown(node);
    return this.lines().length === 0 && !nodesIn(this.#tree.root).some(isContent);
  }

  /** Undefined once it is gone. */
  isChecked(ref: string): boolean | undefined {
    return this.#tree.byRef(ref)?.is('checked');
  }

  /** Undefined for a picker whose options cannot be read. */
  optionsOf(ref: string): string[] | undefined {
    const picker = this.#tree.byRef(ref);
    const options = picker ? nodesIn(picker).filter(({ role }) => role === 'option') : [];
    return options.length > 0 ? options.map(({ name }) => name) : undefined;
  }

  coverOf(ref: string): string | undefined {
    return this.#tree.byRef(ref)?.cover()?.ref;
  }

  /** What `cover` is part of, where it lies over `target`. */
  popupOver(cover: string, target: string): Popup | undefined {
    const [over, under] = [cover, target].map((ref) => this.#tree.byRef(ref));
    return over && popupOver(this.#tree, over, under);
  }

  topDialog(): Popup | undefined {
    return popupOver(this.#tree);
  }

  /** A frame that is the content of a popup. */
  asPopup(): Popup {
    return popupOf(this.#tree, this.#tree.root);
  }

  stillShows({ ref, prose }: Pick<Popup, 'ref' | 'prose'>): boolean {
    const root = this.#tree.byRef(ref);
    return root !== undefined && isShown(root) && popupOf(this.#tree, root).prose === prose;
  }
}

function opaqueCoverOf(text: UiNode): UiNode | undefined {
  const cover = text.cover();
  if (!cover || !layerOf(cover, text)) return undefined;
  const hides = (outer: UiNode) => !holds(outer, text) && outer.is('opaque') && overlap(text.box, outer.box);
  return ancestry(cover).some(hides) ? cover : undefined;
}

// The neutral tree: what is on a screen, whatever draws it. The finder knows nothing else of a page or an app.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type State =
  /** It has a place that a person can get to. It may still be faded or covered. */
  | 'placed'
  /** Transparent, by itself or by what holds it. */
  | 'faded'
  /** Nobody can read its text, nor that of anything within it. */
  | 'unreadable'
  /** By itself or by what holds it. */
  | 'disabled'
  | 'readonly'
  | 'checked'
  /** A password. */
  | 'secret'
  /** It gives a sign that it takes a click, whatever its role. */
  | 'clickable'
  /** Its option is set in one go by `Control.select`, with no list to open. */
  | 'picker'
  /** It is drawn over other things, and not beside them. */
  | 'floating'
  /** It is a dialog, or is built like one. */
  | 'dialog'
  /** Nothing shows through it. */
  | 'opaque'
  /** Its author's names for it say that it closes something. */
  | 'closer'
  | 'scrollable';

/** A reader may work out each property only when it is asked for. */
export interface UiNode {
  /** Names it to `UiTree.byRef` and to the driver, for as long as it is on the screen. */
  readonly ref: string;
  readonly parent: UiNode | undefined;
  readonly children: readonly UiNode[];
  /** ARIA's role, or `text`, `label`, `output`, `frame`, `keyboard` or `generic`. A lesser heading is a `caption`. */
  readonly role: string;
  /** What a screen reader calls it. */
  readonly name: string;
  /** What else a person may call it: its placeholder, its tooltip, or the label that stands before it. */
  readonly hints: readonly string[];
  /** What its author calls it: an id, a test id, a resource id or an accessibility identifier. */
  readonly ids: readonly string[];
  /** What it shows itself, before its children. What was typed into a field is no text, but its value. */
  readonly text: string;
  readonly value: string;
  readonly box: Box;
  /** How its text joins that of its neighbours: as one word, on one line, or on a line of its own. */
  readonly flow: 'inline' | 'apart' | 'block';
  /** The same for siblings that are built alike, as the cards of a list are. Empty for a cell of a row. */
  readonly template: string;
  /** Where a link leads. */
  readonly href?: string;
  /** The labels that are tied to a field. */
  readonly labels?: readonly UiNode[];
  is(state: State): boolean;
  /** What would take a click that is aimed at it. */
  cover(): UiNode | undefined;
  /** A stretch of its text, if the reader knows where that lies. */
  slice?(offset: number, length: number): UiNode;
}

export interface UiTree {
  readonly root: UiNode;
  /** A page's title, or the title of an app's screen. */
  readonly title: string;
  /** A page's URL. An app has none. */
  readonly address: string;
  readonly size: { width: number; height: number };
  /** Only a dialog could be read, and not the screen beneath it. */
  readonly isPartial?: boolean;
  byRef(ref: string): UiNode | undefined;
  /** The screen is dimmed out to its corner, where a click would land on no control. */
  hasBackdrop?(): boolean;
}

/** The node itself, then each one around it. */
export function ancestry(node: UiNode | undefined): UiNode[] {
  const line: UiNode[] = [];
  for (let next = node; next; next = next.parent) line.push(next);
  return line;
}

export function holds(outer: UiNode, inner: UiNode): boolean {
  for (let next: UiNode | undefined = inner; next; next = next.parent) if (next === outer) return true;
  return false;
}

/** The root and all within it, in reading order. */
export function nodesIn(root: UiNode, nodes: UiNode[] = []): UiNode[] {
  nodes.push(root);
  for (const child of root.children) nodesIn(child, nodes);
  return nodes;
}

export function isShown(node: UiNode): boolean {
  return node.is('placed') && !node.is('faded');
}

export function overlap(one: Box, other: Box): boolean {
  return (
    Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x) > 1 &&
    Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y) > 1
  );
}

// One pass over all that is rendered, through shadow roots and frames.
import { hash } from '../record/text.js';
import { ownOpacity } from './drawing.js';
import { listenersOf, type Listener } from './listeners.js';
import { addRoot, shadowOf, styleOf } from './roots.js';

const MOST_ELEMENTS = 20_000;
/** An invisible thing up to this height is taken for a control that shows on hover, or that a label stands for. */
const FAINT_HEIGHT = 64;
const LEAVES = /^(select|textarea|canvas|video|audio|object|defs|title)$/;

/** A rendered element, with what it inherits. */
export interface Seen {
  element: Element;
  parent?: Seen;
  listeners: Listener[];
  /** Listeners of its ancestors below the body. */
  above: Listener[];
  /** Listeners of its body, document and window. */
  pageWide: Listener[];
  cursor: string;
  /** It is there, with no opacity. */
  faint: boolean;
}

export interface Scan {
  look: number;
  /** Changes with the address and the values of fields, which change without an edit to the document. */
  content: number;
  elements: Seen[];
  texts: { text: string; element: Element }[];
}

export function scanPage(): Scan {
  const scan: Scan = {
    look: hash(location.href + document.title),
    content: hash(location.href),
    elements: [],
    texts: [],
  };
  scanDocument(document, scan);
  return scan;
}

export function pageWideListeners(page: Document): Listener[] {
  const holders = [page.defaultView, page, page.documentElement, page.body] as (EventTarget | null)[];
  return holders.flatMap((holder) => (holder ? listenersOf(holder) : []));
}

function scanDocument(page: Document, scan: Scan): void {
  addRoot(page);
  if (page.firstElementChild) visit(page.firstElementChild, undefined, pageWideListeners(page), scan);
}

function visit(element: Element, parent: Seen | undefined, pageWide: Listener[], scan: Scan): void {
  if (scan.elements.length >= MOST_ELEMENTS) return;
  const style = styleOf(element);
  if (!element.checkVisibility() && style.display !== 'contents') return;
  const transparent = ownOpacity(element, style) < 0.05;
  if (transparent && !parent?.faint && element.getBoundingClientRect().height > FAINT_HEIGHT) return;

  const isPage = element.localName === 'html' || element.localName === 'body';
  const seen: Seen = {
    element,
    parent,
    listeners: isPage ? [] : listenersOf(element),
    above: parent?.listeners.length ? [...parent.above, ...parent.listeners] : (parent?.above ?? []),
    pageWide,
    cursor: style.cursor,
    faint: transparent || (parent?.faint ?? false),
  };
  const visible = style.visibility === 'visible';
  if (visible) scan.elements.push(seen);
  const value = valueOf(element);
  if (visible && !seen.faint) scan.look = hash(lookOf(element) + value, scan.look);
  scan.content = hash(value, scan.content);
  if (LEAVES.test(element.localName)) return;

  const inner = (element as Partial<HTMLIFrameElement>).contentDocument;
  if (inner) return scanDocument(inner, scan);
  let text = '';
  for (const child of childrenOf(element)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    else if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, seen, pageWide, scan);
  }
  text = text.trim();
  if (text && visible && !seen.faint) {
    scan.texts.push({ text, element });
    scan.look = hash(text, scan.look);
  }
}

function childrenOf(element: Element): Iterable<Node> {
  const shadow = shadowOf(element);
  if (shadow) addRoot(shadow);
  const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return slotted.length > 0 ? slotted : (shadow ?? element).childNodes;
}

function lookOf(element: Element): string {
  let look = element.localName;
  for (const name of element.getAttributeNames()) {
    if (!name.startsWith('on')) look += name + element.getAttribute(name)?.slice(0, 300);
  }
  return look;
}

function valueOf(element: Element): string {
  const { value, checked } = element as HTMLInputElement;
  return 'value' in element ? `${value}${checked}` : '';
}

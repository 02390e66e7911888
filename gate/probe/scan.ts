// One pass over all that is rendered, through shadow roots and frames.
import { childrenOf, shadowOf } from '../../page/tree.js';
import { isRendered, ownOpacity, TRANSPARENT } from '../../page/visibility.js';
import { hash } from '../record/text.js';
import { listenersOf, type Listener } from './listeners.js';
import { addRoot, revision } from './roots.js';

const MOST_ELEMENTS = 20_000;
/** An invisible thing up to this height is taken for a control that shows on hover, or that a label stands for. */
const FAINT_HEIGHT = 64;
const LEAVES = /^(select|textarea|canvas|video|audio|object|title)$/;
const HOLDS_VALUE = /^(input|select|textarea|progress|meter)$/;
const STATE = /^aria-(checked|pressed|selected|expanded|current|sort|valuenow)$/;
/** Attributes that show only by way of a style sheet, if at all. */
const ONLY_STYLED = /^(class|style|id|hidden|tabindex|title|data-.*|aria-.*)$/;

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
  /** A hash of its attributes and those of its ancestors. While that stays, so do its styles. */
  context: number;
  /** A hash of its tag and of the attributes that show by themselves, such as `src`. */
  shape: number;
  text: string;
  /** What it holds, or whether it is ticked, chosen or expanded. */
  value: string;
}

export interface Scan {
  revision: number;
  /** A hash of the markup of all that is visible. */
  look: number;
  elements: Seen[];
  texts: Seen[];
}

export function scanPage(): Scan {
  const scan: Scan = { revision: revision(), look: hash(location.href + document.title), elements: [], texts: [] };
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
  const style = getComputedStyle(element);
  if (!isRendered(element, style)) return;
  const transparent = ownOpacity(element, style) < TRANSPARENT;
  if (transparent && !parent?.faint && element.getBoundingClientRect().height > FAINT_HEIGHT) return;

  const tag = element.localName;
  const attributes = element.getAttributeNames();
  const seen: Seen = {
    element,
    parent,
    listeners: tag === 'html' || tag === 'body' ? [] : listenersOf(element, attributes),
    above: parent?.listeners.length ? [...parent.above, ...parent.listeners] : (parent?.above ?? []),
    pageWide,
    cursor: style.cursor,
    faint: transparent || (parent?.faint ?? false),
    context: hash(tag, parent?.context),
    shape: hash(tag),
    text: '',
    value: HOLDS_VALUE.test(tag) ? valueOf(element as HTMLInputElement) : '',
  };
  for (const name of attributes) if (!name.startsWith('on')) readAttribute(seen, name);
  const visible = style.visibility === 'visible';
  if (visible) scan.elements.push(seen);
  if (visible) scan.look = hash(seen.value, seen.faint ? scan.look : Math.imul(scan.look, 31) ^ seen.context);
  if (LEAVES.test(tag)) return;

  const inner = tag === 'iframe' && (element as HTMLIFrameElement).contentDocument;
  if (inner) return scanDocument(inner, scan);
  const shadow = shadowOf(element);
  if (shadow) addRoot(shadow);
  let text = '';
  for (const child of childrenOf(element)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    else if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, seen, pageWide, scan);
  }
  if (!visible || seen.faint || !(seen.text = text.trim())) return;
  scan.texts.push(seen);
  scan.look = hash(seen.text, scan.look);
}

function readAttribute(seen: Seen, name: string): void {
  const value = seen.element.getAttribute(name) ?? '';
  // A picture in an address is long, and differs towards its end.
  const written = hash(
    value.length > 2000 ? value.slice(0, 500) + value.slice(-500) + value.length : value,
    hash(name),
  );
  seen.context = Math.imul(seen.context, 31) ^ written;
  if (!ONLY_STYLED.test(name)) seen.shape ^= written;
  else if (STATE.test(name)) seen.value += value;
}

function valueOf(field: HTMLInputElement): string {
  return field.type === 'checkbox' || field.type === 'radio' ? String(field.checked) : String(field.value);
}

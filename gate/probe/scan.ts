// One pass over all that is rendered, through shadow roots and frames.
import { childrenOf, shadowOf } from '../../page/tree.js';
import { isRendered, ownOpacity, TRANSPARENT } from '../../page/visibility.js';
import { hash } from '../record/text.js';
import { unnoted } from './field-reads.js';
import { listenersOf, type Listener } from './listeners.js';
import { addRoot, fromAttributes, revision } from './roots.js';

const MOST_ELEMENTS = 20_000;
/** An invisible thing up to this height is taken for a control that shows on hover, or that a label stands for. */
const FAINT_HEIGHT = 64;
const LEAVES = /^(input|select|textarea|progress|meter|canvas|video|audio|object|title)$/;
const HOLDS_VALUE = /^(input|select|textarea|progress|meter)$/;
const STATE = /^aria-(checked|pressed|selected|expanded|current|sort|valuenow)$/;
/** Attributes that show only by way of a style sheet, if at all. */
const ONLY_STYLED = /^(class|style|id|hidden|tabindex|title|data-.*|aria-.*)$/;

/** A rendered element, with what it inherits. */
export interface Seen {
  element: Element;
  parent?: Seen;
  /** Empty, like the next two, until `addListeners`. */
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
  /** A hash of its tag and classes, and those of its ancestors. */
  kind: number;
  text: string;
  /** What it holds, or whether it is ticked, chosen or expanded. */
  value: string;
  /** A hash of its text and its value; 0 with neither. */
  content: number;
}

interface Attributes {
  all: number;
  shape: number;
  kind: number;
  state: string;
  /** The names of its inline handlers. */
  handlers: string[];
}

const NO_LISTENERS: Listener[] = [];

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

/** Only the scan that controls are taken from needs them. */
export function addListeners({ elements }: Scan): void {
  const done = new Set<Seen>();
  const add = (seen: Seen): void => {
    const { element, parent } = seen;
    if (parent && !done.has(parent)) add(parent);
    done.add(seen);
    if (!/^(html|body)$/.test(element.localName)) seen.listeners = listenersOf(element, attributesOf(element).handlers);
    seen.above = parent?.listeners.length ? [...parent.above, ...parent.listeners] : (parent?.above ?? NO_LISTENERS);
    seen.pageWide = parent?.pageWide ?? pageWideListeners(element.ownerDocument);
  };
  for (const seen of elements) add(seen);
}

function scanDocument(page: Document, scan: Scan): void {
  addRoot(page);
  if (page.firstElementChild) visit(page.firstElementChild, undefined, scan);
}

function visit(element: Element, parent: Seen | undefined, scan: Scan): void {
  if (scan.elements.length >= MOST_ELEMENTS || !isRendered(element)) return;
  const style = getComputedStyle(element);
  const transparent = ownOpacity(element, style) < TRANSPARENT;
  if (transparent && !parent?.faint && element.getBoundingClientRect().height > FAINT_HEIGHT) return;

  const tag = element.localName;
  const { all, shape, kind, state } = attributesOf(element);
  const seen: Seen = {
    element,
    parent,
    listeners: NO_LISTENERS,
    above: NO_LISTENERS,
    pageWide: NO_LISTENERS,
    cursor: style.cursor,
    faint: transparent || (parent?.faint ?? false),
    context: Math.imul(parent?.context ?? 1, 0x01000193) ^ all,
    shape,
    kind: Math.imul(parent?.kind ?? 1, 0x01000193) ^ kind,
    text: '',
    content: 0,
    value: HOLDS_VALUE.test(tag) ? valueOf(element as HTMLInputElement) + state : state,
  };
  const visible = style.visibility === 'visible';
  if (visible) scan.elements.push(seen);
  seen.content = hash(seen.value, 0);
  if (visible) scan.look = (seen.faint ? scan.look : Math.imul(scan.look, 31) ^ seen.context) ^ seen.content;
  if (LEAVES.test(tag)) return;

  const inner = tag === 'iframe' && (element as HTMLIFrameElement).contentDocument;
  if (inner) return scanDocument(inner, scan);
  const shadow = shadowOf(element);
  if (shadow) addRoot(shadow);
  let text = '';
  for (const child of childrenOf(element)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    else if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, seen, scan);
  }
  if (!visible || seen.faint || !(seen.text = text.trim())) return;
  scan.texts.push(seen);
  seen.content = hash(seen.text, seen.content + 1);
  scan.look = Math.imul(scan.look, 31) ^ seen.content;
}

function attributesOf(element: Element): Attributes {
  let read = fromAttributes.get(element) as Attributes | undefined;
  if (read) return read;
  const tag = hash(element.localName);
  read = { all: tag, shape: tag, kind: tag, state: '', handlers: [] };
  // A theme is switched by any attribute at the top of the page.
  const isTop = /^(html|body)$/.test(element.localName);
  for (const name of element.getAttributeNames()) {
    // React copies a field's value to its attribute, sometimes only as the field is left.
    if ((name.startsWith('on') && read.handlers.push(name)) || name === 'value') continue;
    const value = element.getAttribute(name) ?? '';
    // A picture in an address is long, and differs towards its end.
    const written = hash(
      value.length > 2000 ? value.slice(0, 500) + value.slice(-500) + value.length : value,
      hash(name),
    );
    read.all ^= written;
    if (value && (name === 'class' || isTop)) read.kind ^= written;
    if (!ONLY_STYLED.test(name)) read.shape ^= written;
    else if (STATE.test(name)) read.state += value;
  }
  fromAttributes.set(element, read);
  return read;
}

function valueOf(field: HTMLInputElement): string {
  // A chosen file's name is shown by the browser, and no page can put it back after a reload.
  if (field.type === 'file') return '';
  return String(unnoted(() => (field.type === 'checkbox' || field.type === 'radio' ? field.checked : field.value)));
}

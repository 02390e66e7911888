// Reads a page as the neutral tree. It runs inside the page, and works out only what is asked for.
import { childrenOf, elementAt, holds, parentOf } from '../../page/tree.js';
import { alphaOf, hasPlace } from '../../page/visibility.js';
import { CORNER } from '../driver/geometry.js';
import { accessibleNameOf, flowOf, hintsOf, neutralRoleOf, shownTextOf, valueOf } from './dom-facts.js';
import { DOM_STATES, isBackdrop } from './dom-states.js';
import type { Box, State, UiNode, UiTree } from './node.js';

const ID_ATTRIBUTES = ['id', 'data-testid', 'data-test-id', 'data-test', 'data-cy'];
const HOLDS_NO_CONTENT = /^(head|script|style|template|noscript|textarea|canvas|iframe)$/;

/** A ref from the page before must name nothing on this one. */
const PAGE_MARK = Math.random().toString(36).slice(2, 8);
const refs = new WeakMap<Element, string>();
const elements = new Map<string, WeakRef<Element>>();
let nodes = new Map<Element, UiNode>();

/** Good for one question: a node keeps what it has worked out. */
export function readDom(): UiTree {
  nodes = new Map();
  return {
    root: nodeOf(document.documentElement),
    title: document.title,
    address: location.href,
    size: { width: innerWidth, height: innerHeight },
    byRef(ref) {
      const element = elementOf(ref);
      return element && nodeOf(element);
    },
    hasBackdrop: () => isBackdrop(elementAt(document, CORNER)),
  };
}

export function elementOf(ref: string): Element | undefined {
  const element = elements.get(ref)?.deref();
  return element?.isConnected ? element : undefined;
}

function nodeOf(element: Element): UiNode {
  const node = nodes.get(element) ?? new ElementNode(element);
  nodes.set(element, node);
  return node;
}

class ElementNode implements UiNode {
  private readonly known: { children?: UiNode[]; role?: string; name?: string } & { [state in State]?: boolean } = {};

  constructor(private readonly element: Element) {}

  get ref(): string {
    const ref = refs.get(this.element) ?? `${PAGE_MARK}-${elements.size}`;
    refs.set(this.element, ref);
    elements.set(ref, new WeakRef(this.element));
    return ref;
  }
  get parent(): UiNode | undefined {
    const parent = parentOf(this.element);
    return parent && nodeOf(parent);
  }
  get children(): UiNode[] {
    return (this.known.children ??= HOLDS_NO_CONTENT.test(this.element.localName)
      ? []
      : [...childrenOf(this.element)].flatMap((child) =>
          child instanceof Element ? nodeOf(child) : child instanceof Text ? new TextNode(child, this.element) : [],
        ));
  }
  get role(): string {
    return (this.known.role ??= neutralRoleOf(this.element));
  }
  get name(): string {
    return (this.known.name ??= accessibleNameOf(this.element, this.role));
  }
  get hints(): string[] {
    return hintsOf(this.element);
  }
  get ids(): string[] {
    return this.element.hasAttributes() ? ID_ATTRIBUTES.flatMap((name) => this.element.getAttribute(name) ?? []) : [];
  }
  get text(): string {
    return shownTextOf(this.element);
  }
  get value(): string {
    return valueOf(this.element);
  }
  get box(): Box {
    return this.element.getBoundingClientRect();
  }
  get flow(): UiNode['flow'] {
    return flowOf(this.element);
  }
  get template(): string {
    return this.element.matches('td, span') ? '' : `${this.element.localName}.${this.element.getAttribute('class')}`;
  }
  get href(): string | undefined {
    const href = this.element.localName === 'a' && this.element.getAttribute('href');
    return href && !/^(#$|javascript:)/.test(href) ? href : undefined;
  }
  get labels(): UiNode[] {
    return [...((this.element as HTMLInputElement).labels ?? [])].map(nodeOf);
  }
  is(state: State): boolean {
    return (this.known[state] ??= DOM_STATES[state](this.element));
  }
  cover(): UiNode | undefined {
    const cover = coverOf(this.element, () => this.element.getClientRects()[0]);
    return cover && !decorates(cover, this.element) ? nodeOf(cover) : undefined;
  }
}

class TextNode implements UiNode {
  readonly role = 'text';
  readonly flow = 'inline';
  readonly name = '';
  readonly value = '';
  readonly template = '';
  readonly hints = [];
  readonly ids = [];
  readonly children = [];

  constructor(
    private readonly node: Text,
    private readonly holder: Element,
    private readonly span = { offset: 0, length: node.length },
  ) {}

  get ref(): string {
    return this.parent.ref;
  }
  get parent(): UiNode {
    return nodeOf(this.holder);
  }
  get text(): string {
    return this.node.data;
  }
  get box(): DOMRect {
    const range = new Range();
    range.setStart(this.node, Math.min(this.span.offset, this.node.length));
    range.setEnd(this.node, Math.min(this.span.offset + this.span.length, this.node.length));
    return [...range.getClientRects()].find(({ width }) => width > 0) ?? new DOMRect();
  }
  is(state: State): boolean {
    if (state === 'placed') return hasPlace(this.holder, this.box);
    if (state !== 'unreadable') return state === 'faded' && DOM_STATES.faded(this.holder);
    const { visibility, color, backgroundClip } = getComputedStyle(this.holder);
    const isInked = visibility === 'visible' && (alphaOf(color) > 0 || backgroundClip === 'text');
    return !isInked || this.holder.matches('details:not([open])');
  }
  cover(): UiNode | undefined {
    // A toast that lets clicks through is not found at its own place.
    const cover = getComputedStyle(this.holder).pointerEvents !== 'none' && coverOf(this.holder, () => this.box);
    return cover ? nodeOf(cover) : undefined;
  }
  slice(offset: number, length: number): UiNode {
    return new TextNode(this.node, this.holder, { offset, length });
  }
}

/** What takes a click at the middle of `boxOf()` instead of `element`, even once it is scrolled to. */
function coverOf(element: Element, boxOf: () => DOMRect | undefined): Element | undefined {
  const look = () => {
    const box = boxOf();
    const top = box && elementAt(document, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
    return top && holds(element, top) ? undefined : (top ?? document.documentElement);
  };
  if (!look()) return undefined;
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const cover = look();
  // The middle of something larger than the window may be out of it.
  return cover === document.documentElement && element.clientHeight > innerHeight ? undefined : cover;
}

/** A field's floating label or icon is not in its way. */
function decorates(cover: Element, field: Element): boolean {
  return (
    field.matches('input:not([type=checkbox], [type=radio]), textarea, select') &&
    holds(parentOf(field) ?? field, cover) &&
    cover.matches('label, label *, span, svg, svg *') &&
    cover.getBoundingClientRect().height <= field.getBoundingClientRect().height
  );
}

// The boxes of a page: what each one clips, how far it scrolls, and whether it is drawn.
import { alphaOf, ownOpacity } from '../../../page/visibility.js';
import { EVERYWHERE, intersection, type Rect } from '../../record/rect.js';
import { viewportSource } from '../aim.js';
import type { Scan, Seen } from '../scan.js';

const REPLACED = /^(img|video|canvas|iframe|svg|input|select|textarea|progress|meter)$/;
const CLEAR = 'rgba(0, 0, 0, 0)';
const SCROLLS = /auto|scroll/;
const STILL: Rect = { left: 0, top: 0, right: 0, bottom: 0 };

/** An opening through which contents are seen. */
export interface Port {
  /** Absent for the screen. */
  box?: Box;
  /** It has no end along an axis on which it does not clip. */
  rect: Rect;
  /** How far a user can scroll towards each side. */
  slack: Rect;
  /** It is the screen, for what stays put while the page scrolls. */
  isPinned?: true;
}

export class Box {
  readonly element: Element;
  readonly style: CSSStyleDeclaration;
  readonly rect: Rect;
  readonly position: string;
  readonly opacity: number;
  readonly isTransformed: boolean;
  /** The ports through which the box is seen, from the innermost to the screen. */
  readonly around: Port[];
  /** The same for what lies in it. */
  readonly ports: Port[];
  readonly colour: string;
  readonly image: string;
  /** It draws something of its own all over its area. */
  readonly isFilled: boolean;
  readonly isReplaced: boolean;
  /** Itself, then each box around it. */
  readonly line: Box[];

  constructor(
    readonly seen: Seen,
    readonly parent: Box | undefined,
    screen: { page: Port; pinned: Port; source: Element },
  ) {
    const element = (this.element = seen.element);
    const style = (this.style = getComputedStyle(element));
    const { left, top, right, bottom } = element.getBoundingClientRect();
    this.rect = { left, top, right, bottom };
    this.position = style.position;
    this.opacity = (parent?.opacity ?? 1) * ownOpacity(element, style);
    this.isTransformed = style.transform !== 'none' || style.translate !== 'none';
    [this.colour, this.image] = [style.backgroundColor, style.backgroundImage];
    this.isReplaced = REPLACED.test(element.localName);
    this.isFilled = (this.colour !== CLEAR && alphaOf(this.colour) > 0.02) || this.image !== 'none' || this.isReplaced;
    this.line = [this, ...(parent?.line ?? [])];
    this.around = this.holder()?.ports ?? [this.position === 'fixed' ? screen.pinned : screen.page];
    const clips = parent && element !== screen.source && style.overflow !== 'visible';
    this.ports = clips && !/^(inline|contents)$/.test(style.display) ? [this.port(), ...this.around] : this.around;
  }

  get floats(): boolean {
    return this.position === 'absolute' || this.position === 'fixed';
  }

  /** Equal for boxes that are built alike. */
  get name(): string {
    const own = ({ localName, id, classList }: Element): string => [localName, id, ...classList].join('.');
    return `${this.parent?.element.localName}>${own(this.element)}`;
  }

  holds(inner: Box): boolean {
    return inner.line[inner.line.length - this.line.length] === this;
  }

  /** The box that it moves with. A floating box escapes those in between. */
  private holder(): Box | undefined {
    if (!this.floats) return this.parent;
    if (this.element.matches(':modal, :popover-open')) return undefined;
    return this.parent?.line.find(
      ({ position, isTransformed, style }) =>
        (this.position === 'absolute' && position !== 'static') ||
        isTransformed ||
        style.filter !== 'none' ||
        style.backdropFilter !== 'none',
    );
  }

  private port(): Port {
    const { element, style, rect } = this;
    const [across, down] = [style.overflowX !== 'visible', style.overflowY !== 'visible'];
    const inner = {
      ...EVERYWHERE,
      ...(across && { left: rect.left + element.clientLeft, right: rect.right - element.clientLeft }),
      ...(down && { top: rect.top + element.clientTop, bottom: rect.bottom - element.clientTop }),
    };
    return { box: this, rect: inner, slack: slackOf(element, style, SCROLLS) };
  }
}

/** Those of the top document that can be seen, in the order of the tree. */
export function boxesOf({ elements }: Scan): Box[] {
  const root = document.scrollingElement ?? document.documentElement;
  const source = viewportSource(document);
  const rect = { left: 0, top: 0, right: root.clientWidth, bottom: root.clientHeight };
  const slack = slackOf(root, getComputedStyle(source), /auto|scroll|visible/);
  const screen = { page: { rect, slack }, pinned: { rect, slack: STILL, isPinned: true as const }, source };
  const boxes = new Map<Seen, Box>();
  const boxOf = (seen: Seen): Box => {
    const box = boxes.get(seen) ?? new Box(seen, seen.parent && boxOf(seen.parent), screen);
    boxes.set(seen, box);
    return box;
  };
  return elements.filter(({ element, faint }) => !faint && element.ownerDocument === document).map(boxOf);
}

/** The part of `rect` that its boxes let through as they are scrolled now, whether or not it is on the screen. */
export function shownPart(rect: Rect | undefined, ports: readonly Port[]): Rect | undefined {
  return ports.reduce((left, port) => (port.box ? intersection(left, port.rect) : left), rect);
}

/** The nearest port that scrolls up and down, or else the screen's. */
export function scrollerOf(ports: readonly Port[]): Port | undefined {
  return ports.find(({ box, slack }) => !box || slack.top + slack.bottom > 1);
}

function slackOf(element: Element, style: CSSStyleDeclaration, scrolls: RegExp): Rect {
  // A reversed box scrolls into negative numbers, so it is given its whole range either way.
  const isReversed = style.direction === 'rtl' || /reverse/.test(style.flexFlow);
  const ends = (overflow: string, at: number, range: number): [number, number] =>
    !scrolls.test(overflow) ? [0, 0] : isReversed ? [range, range] : [at, range - at];
  const [left, right] = ends(style.overflowX, element.scrollLeft, element.scrollWidth - element.clientWidth);
  const [top, bottom] = ends(style.overflowY, element.scrollTop, element.scrollHeight - element.clientHeight);
  return { left, top, right, bottom };
}

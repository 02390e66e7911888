// How an element is styled, as a hash. A class that no style sheet knows leaves it as it was.
import { hash } from '../record/text.js';
import { isMoving } from './animations.js';
import type { Seen } from './scan.js';

const MOST_REMEMBERED = 20_000;

const PROPERTIES = [
  'color', 'background', 'border-color', 'border-width', 'border-style', 'border-radius',
  'text-shadow', 'opacity', 'filter', 'backdrop-filter', 'mix-blend-mode', 'clip-path', 'fill', 'stroke', 'accent-color',
  'font-family', 'font-size', 'font-weight', 'font-style', 'text-decoration-line', 'text-transform', 'text-align',
  'line-height', 'letter-spacing', 'white-space', 'direction', 'list-style-type', 'content', 'cursor', 'object-fit',
  'display', 'margin', 'padding', 'order', 'z-index', 'flex-flow', 'place-content', 'align-items',
  'transform', 'translate', 'scale', 'rotate', 'animation', 'color-scheme',
]; // prettier-ignore

/** By context, so that like rows are read once, and so that `:hover` and `:focus` change nothing. */
const remembered = new Map<number, number>();
let sheets = '';

/** Call before a pass over the page: a new or switched style sheet may have changed anything. */
export function refreshPaint(): void {
  const now = [...document.styleSheets]
    .map(({ href, disabled, ownerNode }) => (disabled ? '' : (href ?? hash(ownerNode?.textContent ?? ''))))
    .join();
  if (now !== sheets || remembered.size > MOST_REMEMBERED) remembered.clear();
  sheets = now;
}

/** `known` holds what was read before. By default that is all since the style sheets last changed. */
export function paintOf({ element, context }: Seen, known = remembered): number {
  // A slow transition is still at its old values.
  if (isMoving(element)) return context;
  let paint = known.get(context);
  if (paint === undefined) {
    // The keyboard and a script give an element a focus ring, where a click gives none.
    const hasRing = element.matches(':focus-visible');
    const styles = [getComputedStyle(element), ...pseudosOf(element)];
    const sized = 'offsetWidth' in element ? styles.slice(1) : styles;
    paint = hash(
      [...styles.map((style) => describe(style, hasRing)), ...sized.map((one) => one.width + one.height)].join(),
    );
    if (!hasRing) known.set(context, paint);
  }
  // A size follows from what is inside, too. A remembered one would seem to change with any class further up.
  const { offsetWidth = 0, offsetHeight = 0 } = element as Partial<HTMLElement>;
  return paint ^ Math.imul(offsetWidth * 0x10000 + offsetHeight, 0x01000193);
}

export function pseudosOf(element: Element): CSSStyleDeclaration[] {
  return ['::before', '::after']
    .map((name) => getComputedStyle(element, name))
    .filter(({ content }) => content !== 'none');
}

function describe(style: CSSStyleDeclaration, hasRing: boolean): string {
  const outline = hasRing || /none/.test(style.outlineStyle) ? '' : style.outline;
  const shadow = hasRing ? 'none' : style.boxShadow;
  const offsets = style.position === 'static' ? '' : style.inset.replace(/^0px$/, '');
  return offsets + outline + shadow + PROPERTIES.map((name) => style.getPropertyValue(name)).join();
}

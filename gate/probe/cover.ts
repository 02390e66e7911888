// What lies over a control, and whether a user could see it.
import { ancestry, elementAt, holds, type Point } from '../../page/tree.js';
import { alphaOf, isRendered, opacityOf, overlap } from '../../page/visibility.js';
import { PROBE_NAME } from '../record/protocol.js';
import type { Obstruction } from '../record/view.js';
import { isGpuCanvas, ownPen } from './drawing.js';
import { refer } from './naming.js';
import { pseudosOf } from './paint.js';
import { viewport } from './patch.js';
import { TOASTS } from './popups.js';

const DIALOGS = '[role=dialog], [role=alertdialog]';
const PICTURES = /^(img|video|iframe|embed|object|input|select|textarea|button|path|rect|circle|polygon|text)$/;

/** Whether a click on `hit` counts as a click on `control`. */
export function reaches(hit: Element | undefined, control: Element): boolean {
  if (!hit) return false;
  if (control.localName === 'body' || holds(control, hit)) return true;
  return hit.closest('label')?.control === control;
}

/** The modal or fixed layer that fills the screen, if there is one. It covers even what is scrolled away. */
export function screenCover(): Element | undefined {
  const modal = [...document.querySelectorAll(':modal')].at(-1);
  // A dialog may lie in the middle, beside its backdrop and not within it.
  const hits = [0.5, 0.01].map((share) =>
    elementAt(document, { x: viewport.innerWidth * share, y: viewport.innerHeight * share }),
  );
  const fillsScreen = (element: Element): boolean => {
    const { width, height } = element.getBoundingClientRect();
    const { position, zIndex } = getComputedStyle(element);
    if (width <= viewport.innerWidth * 0.9 || height <= viewport.innerHeight * 0.9 || position !== 'fixed')
      return false;
    return (Number(zIndex) > 0 || element.querySelector('[role*=dialog]') !== null) && isPainted(element);
  };
  return modal ?? hits.reverse().flatMap(ancestry).findLast(fillsScreen);
}

/** A quick guess that needs no scrolling. Taking aim gives the last word. */
export function isCovered(control: Element, cover: Element | undefined): boolean {
  if (!cover || control.ownerDocument !== document || holds(cover, control)) return false;
  // A dialog that lies beside its backdrop may be scrolled.
  const panel = cover.nextElementSibling;
  if (panel?.contains(control) && getComputedStyle(panel).position === 'fixed') return false;
  const box = control.getBoundingClientRect();
  return !reaches(elementAt(document, { x: box.x + box.width / 2, y: box.y + box.height / 2 }), control);
}

/** The same for an obstruction, on the part of the page that is in view. */
export function isObstructed(control: Element): boolean {
  const box = control.getBoundingClientRect();
  const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  if (point.y < 0 || point.y > viewport.innerHeight) return false;
  return !reaches(elementAt(control.ownerDocument, point), control) && obstructionOver(control, point) !== undefined;
}

/** The unseen thing that takes a click at `point`. Undefined if the user can tell why the control is out of reach. */
export function obstructionOver(control: Element, point: Point): Obstruction | undefined {
  const page = control.ownerDocument;
  const hit = elementAt(page, point);
  if (!hit || opacityOf(control) < 0.7 || page.querySelector(':modal')) return undefined;
  if (isToastOver(control, hit)) return undefined;
  const line = ancestry(control);
  if (line.some((one) => /grayscale|blur/.test(getComputedStyle(one).filter))) return undefined;

  const fallsThrough = getComputedStyle(control).pointerEvents === 'none';
  const stack = stackAt([control], point);
  const depth = stack.findIndex((element) => reaches(element, control));
  // It is not drawn at this point at all: clipped, folded away or turned over.
  if (depth < 0) return undefined;
  const over = stack.slice(0, depth);
  const paints = over.filter((element) => isPainted(element, point));
  const isVeil = (element: Element): boolean => coversByPseudo(element, control, point);
  const tint =
    paints[0] && (getComputedStyle(paints[0]).position === 'fixed' && !isVeil(paints[0]) ? 'backdrop' : 'layer');
  if (!paints.every((element) => isVeil(element) || isStrayTint(element, control))) return undefined;
  if (over.length > 0 && over.every(isVeil))
    return { element: refer(hit), showsText: false, isFaded: false, fallsThrough, tint };
  if (over.length === 0)
    return fallsThrough ? { element: refer(control), showsText: false, isFaded: false, fallsThrough } : undefined;

  const layer = ancestry(hit).findLast((element) => !line.includes(element)) ?? hit;
  const shown = [layer, ...layer.querySelectorAll('*')].filter(
    (one) => one.checkVisibility({ visibilityProperty: true }) && opacityOf(one) > 0.1,
  );
  const holdsControls = !line.includes(layer) && shown.some((one) => one.matches('button, a[href], input, select'));
  const isDialog = !line.includes(layer) && shown.some((one) => one.matches('[role*=dialog], [role=menu]'));
  // A clear backdrop with a dialog or a menu on it is a modal.
  if (isDialog || (holdsControls && getComputedStyle(layer).position === 'fixed')) return undefined;
  const showsText = shown.some((one) =>
    [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim()),
  );
  return {
    element: refer(hit),
    showsText,
    isFaded: opacityOf(hit) < 0.02,
    fallsThrough,
    tint,
    ...(holdsControls && { holdsControls }),
  };
}

/** A toast floats, and goes by itself. A status line in the flow of the page stays. */
function isToastOver(control: Element, hit: Element): boolean {
  const floats = (one: Element): boolean =>
    !holds(one, control) && !/static|relative/.test(getComputedStyle(one).position);
  return hit.closest(TOASTS)?.contains(control) === false && ancestry(hit).some(floats);
}

/** An empty layer that the control shows through, and that is the backdrop of nothing: all near it lies below it. */
function isStrayTint(layer: Element, control: Element): boolean {
  const style = getComputedStyle(layer);
  if (layer.localName !== 'div' || layer.childElementCount > 0 || layer.textContent.trim()) return false;
  if (!showsThrough(style, opacityOf(layer))) return false;
  if (style.position !== 'fixed') {
    // It may lie in a box of decorations beside the content.
    const wrappers = ancestry(layer).filter((one) => !one.contains(control));
    const isBare = (one: Element): boolean => !one.textContent.trim() && getComputedStyle(one).position !== 'fixed';
    return wrappers.every(isBare) && !hasControlOnTop(layer, true);
  }
  // A backdrop rightly covers all but its own dialog.
  const dialog = [...document.querySelectorAll(DIALOGS)].findLast(isRendered) ?? layer.nextElementSibling;
  return !!dialog?.contains(control) && getComputedStyle(dialog).position === 'fixed' && !hasControlOnTop(layer, false);
}

/** The element takes the click by an empty `::before` or `::after`, as its own box is around the control or elsewhere. */
function coversByPseudo(host: Element, control: Element, { x, y }: Point): boolean {
  const { left, right, top, bottom } = host.getBoundingClientRect();
  if (!holds(host, control) && x >= left && x <= right && y >= top && y <= bottom) return false;
  const pseudos = pseudosOf(host).filter(({ pointerEvents }) => pointerEvents !== 'none');
  const isVeil = (style: CSSStyleDeclaration): boolean =>
    style.content === '""' &&
    style.position === 'absolute' &&
    style.backdropFilter === 'none' &&
    style.animationName === 'none' &&
    showsThrough(style, Number(style.opacity));
  return pseudos.length > 0 && pseudos.every(isVeil) && !(holds(host, control) && hasControlOnTop(host, true));
}

function showsThrough({ backgroundColor, backgroundImage }: CSSStyleDeclaration, opacity: number): boolean {
  const colours = [backgroundColor, ...(backgroundImage.match(/(rgba?|oklch|oklab|color)\([^()]*\)/g) ?? [])];
  return (backgroundImage.includes('url(') ? 1 : Math.max(...colours.map(alphaOf))) * opacity <= 0.9;
}

/** A header that stays on the screen lies over everything, and may be left aside. */
function hasControlOnTop(layer: Element, isHeaderAside: boolean): boolean {
  const isPinned = (one: Element): boolean => !holds(one, layer) && /fixed|sticky/.test(getComputedStyle(one).position);
  return [...document.querySelectorAll('button, a[href], input, select')].some((one) => {
    const box = one.getBoundingClientRect();
    if (!overlap(box, layer.getBoundingClientRect()) || one.closest(TOASTS)) return false;
    const hit = elementAt(document, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
    return reaches(hit, one) && !(isHeaderAside && ancestry(one).some(isPinned));
  });
}

/** Everything at a point from the top down, with `wanted` among it even if they let clicks through. */
export function stackAt(wanted: readonly Element[], { x, y }: Point): Element[] {
  const effects = wanted
    .filter((one) => getComputedStyle(one).pointerEvents === 'none')
    .map((one) => one.animate({ pointerEvents: ['auto', 'auto'] }, { id: PROBE_NAME, duration: 1000, fill: 'both' }));
  const stack = (wanted[0]?.getRootNode() as Document | ShadowRoot).elementsFromPoint(x, y);
  for (const effect of effects) {
    effect.finished.catch(() => undefined);
    effect.cancel();
  }
  return stack;
}

export function isPainted(element: Element, point?: Point): boolean {
  if (opacityOf(element) < 0.02) return false;
  if (PICTURES.test(element.localName)) return true;
  if (element.localName === 'canvas' && isDrawn(element as HTMLCanvasElement, point)) return true;
  const pseudos = pseudosOf(element).filter(({ opacity }) => opacity !== '0');
  return (
    [getComputedStyle(element), ...pseudos].some(hasBackground) || (point !== undefined && hasTextAt(element, point))
  );
}

export function hasBackground(style: CSSStyleDeclaration): boolean {
  return alphaOf(style.backgroundColor) > 0.02 || style.backgroundImage !== 'none' || style.backdropFilter !== 'none';
}

function hasTextAt(element: Element, { x, y }: Point): boolean {
  const range = element.ownerDocument.createRange();
  return [...element.childNodes].some((node) => {
    if (node.nodeType !== Node.TEXT_NODE) return false;
    range.selectNode(node);
    return [...range.getClientRects()].some(
      (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
    );
  });
}

const everDrawn = new WeakSet<HTMLCanvasElement>();

/** Whether a canvas has a pixel at a point, or has had one anywhere. One that cannot be read is taken to have. */
export function isDrawn(canvas: HTMLCanvasElement, point?: Point): boolean {
  if (isGpuCanvas(canvas) || (!point && everDrawn.has(canvas))) return true;
  const box = canvas.getBoundingClientRect();
  if (!canvas.width || !canvas.height || !box.width || !box.height) return false;
  try {
    const [width, height] = point ? [1, 1] : [Math.min(canvas.width, 512), Math.min(canvas.height, 512)];
    const pen = ownPen(width, height);
    if (point) pen?.drawImage(canvas, box.x - point.x, box.y - point.y, box.width, box.height);
    else pen?.drawImage(canvas, 0, 0, width, height);
    const hasPixel = pen?.getImageData(0, 0, width, height).data.some((value) => value > 0) ?? true;
    if (hasPixel) everDrawn.add(canvas);
    return hasPixel;
  } catch {
    return true;
  }
}

import { nameOf } from '../../page/name.js';
import { ancestry, elementAt, elementsIn, holds } from '../../page/tree.js';
import { alphaOf, isShown } from '../../page/visibility.js';
import { looksClickable } from './controls.js';
import { textOf } from './text.js';

/** Something that lies over the page. */
export interface Popup {
  /** What it says, apart from its controls. */
  prose: string;
  controls: { label: string; text: string; looksLikeClose: boolean }[];
}

export interface PopupParts {
  popup: Popup;
  /** In the order of `popup.controls`. */
  buttons: Element[];
  /** Its content, if that is a frame. */
  frame?: Element;
  /** No larger than a tooltip or a menu. */
  isSmall: boolean;
  /** It has something to say, and the page around it is dimmed, out to CORNER. */
  hasBackdrop: boolean;
  isStillThere(): boolean;
}

export const CORNER = [2, 2] as const;

const DIALOG = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], :popover-open';
const NAMED_AS_POPUP = /modal|popup|overlay|interstitial|dialog/i;

/** The outermost floating box around `element` that does not also hold `beneath`. */
export function layerOf(element: Element, beneath?: Element): Element | undefined {
  return ancestry(element).findLast((outer) => floats(outer) && !(beneath && holds(outer, beneath)));
}

export function isInPopup(element: Element): boolean {
  return ancestry(element).some(isDialog);
}

/** What `cover` is part of. Without one, whatever dialog is on top. */
export function popupOver(cover?: Element, beneath?: Element): PopupParts | undefined {
  const layer = cover && layerOf(cover, beneath);
  if (cover && !layer) return undefined;
  const own = layer && partsOf(layer);
  if (own && hasContent(own)) return own;
  // An empty layer is a backdrop, and its panel stands beside it.
  const isPanel = (one: Element) =>
    (layer ? floats(one) && !one.matches('header, nav, footer') : isDialog(one)) && !(beneath && holds(one, beneath));
  const panels = elementsIn(document.documentElement).filter((one) => isPanel(one) && isOnTop(one));
  const outermost = panels.filter((one) => !panels.some((other) => other !== one && holds(other, one)));
  return outermost.map(partsOf).findLast(hasContent) ?? own;
}

export function partsOf(root: Element): PopupParts {
  const inside = elementsIn(root);
  const clickable = inside.filter(
    (one) => one !== root && (looksClickable(one) || looksLikeClose(one)) && isShown(one),
  );
  const innermost = clickable.filter((one) =>
    one.matches('button, a, [role=button]')
      ? true
      : !clickable.some(
          (other) => other !== one && (holds(one, other) || (other.matches('button, a') && holds(other, one))),
        ),
  );
  const buttons = innermost.filter(
    (one) => !one.matches('input:not([type=button], [type=submit]), label, select, textarea'),
  );
  const controls = buttons.map((button) => ({
    label: leavesPage(button) ? 'a link' : (button.ariaLabel ?? button.getAttribute('title') ?? imageNameIn(button)),
    text: textOf(button),
    looksLikeClose: looksLikeClose(button),
  }));
  const proseNow = () => textOf(root, (one) => buttons.includes(one)).slice(0, 2000);
  const prose = proseNow();
  return {
    popup: { prose, controls },
    buttons,
    frame: inside.find((one) => one.localName === 'iframe'),
    isSmall: root.clientWidth * root.clientHeight < (innerWidth * innerHeight) / 2,
    hasBackdrop: prose !== '' && isBackdrop(elementAt(document, { x: CORNER[0], y: CORNER[1] })),
    isStillThere: () => isShown(root) && proseNow() === prose,
  };
}

function hasContent({ popup, frame }: PopupParts): boolean {
  return popup.prose !== '' || popup.controls.length > 0 || frame !== undefined;
}

function isBackdrop(element: Element | undefined): boolean {
  if (!element?.matches('div, dialog') || !floats(element) || element.closest('a, button')) return false;
  const alpha = alphaOf(getComputedStyle(element).backgroundColor);
  return element.matches(':modal') || (alpha > 0 && alpha < 1);
}

function floats(element: Element): boolean {
  return /fixed|absolute|sticky/.test(getComputedStyle(element).position) || element.matches(DIALOG);
}

function isDialog(element: Element): boolean {
  return element.matches(DIALOG) || (NAMED_AS_POPUP.test(namesOf(element)) && floats(element));
}

function isOnTop(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const top = elementAt(document, { x: x + width / 2, y: y + height / 2 });
  return top !== undefined && holds(element, top) && isShown(element);
}

function looksLikeClose(element: Element): boolean {
  return /(^|[\s_-])(close|dismiss)(btn|button)?($|[\s_-])/i.test(namesOf(element));
}

function leavesPage(element: Element): boolean {
  return element.matches('a[href]:not([href^="#"], [href^="javascript:"], [href=""])');
}

function imageNameIn(element: Element): string {
  const image = element.matches('img') ? element : element.querySelector('img[alt], [aria-label]');
  return image ? nameOf(image) : '';
}

function namesOf(element: Element): string {
  return `${element.id} ${element.getAttribute('class') ?? ''}`;
}

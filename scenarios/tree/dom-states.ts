import { ancestry, parentOf } from '../../page/tree.js';
import { alphaOf, hasPlace, isRendered, isTransparent, ownOpacity, TRANSPARENT } from '../../page/visibility.js';
import type { State } from './node.js';

const DIALOG = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], :popover-open';

export const DOM_STATES: Record<State, (element: Element) => boolean> = {
  placed: (element) => hasPlace(element),
  faded: isTransparent,
  unreadable: isUnreadable,
  disabled: (element) => ancestry(element).some((outer) => outer.matches(':disabled, [aria-disabled=true]')),
  readonly: (element) => element.matches('input[readonly], textarea[readonly]'),
  checked: (element) => element.matches(':checked, [aria-checked=true], [aria-selected=true]'),
  secret: (element) => element.matches('input[type=password]'),
  clickable: looksClickable,
  picker: (element) => element.localName === 'select',
  floating: floats,
  dialog: (element) =>
    element.matches(DIALOG) || (/modal|popup|overlay|interstitial|dialog/i.test(namesOf(element)) && floats(element)),
  opaque: isOpaque,
  closer: (element) => /(^|[\s_-])(close|dismiss)(btn|button)?($|[\s_-])/i.test(namesOf(element)),
  // All of a page is in its tree, so nothing has to be scrolled to before it is found.
  scrollable: () => false,
};

export function isBackdrop(element: Element | undefined): boolean {
  if (!element?.matches('div, dialog') || !floats(element) || element.closest('a, button')) return false;
  const alpha = alphaOf(getComputedStyle(element).backgroundColor);
  return element.matches(':modal') || (alpha > 0 && alpha < 1);
}

function isUnreadable(element: Element): boolean {
  const style = getComputedStyle(element);
  // A list box shows its options, but what it says is the chosen ones.
  if (element.localName === 'option' || element.localName === 'optgroup') return true;
  if (style.display === 'contents') return false;
  if (!isRendered(element) || ownOpacity(element, style) < TRANSPARENT) return true;
  if (/^rect\(0px,? 0px,? 0px/.test(style.clip)) return true;
  // Text for screen readers only, and panels that are folded shut.
  const isSqueezed = element.clientWidth <= 1 || element.clientHeight <= 1;
  return style.overflow === 'hidden' && style.display !== 'inline' && isSqueezed && !element.matches('html, body');
}

function looksClickable(element: Element): boolean {
  return (
    element.matches('[onclick], [tabindex="0"]') ||
    (element as HTMLElement).onclick != null ||
    (getComputedStyle(element).cursor === 'pointer' &&
      getComputedStyle(parentOf(element) ?? element).cursor !== 'pointer')
  );
}

function floats(element: Element): boolean {
  return /fixed|absolute|sticky/.test(getComputedStyle(element).position) || element.matches(DIALOG);
}

function isOpaque(element: Element): boolean {
  const { backgroundColor, opacity } = getComputedStyle(element);
  return (element.matches('img, iframe') ? 1 : alphaOf(backgroundColor)) * Number(opacity) >= 0.9;
}

function namesOf(element: Element): string {
  return `${element.id} ${element.getAttribute('class') ?? ''}`;
}

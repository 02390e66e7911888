// Menus, lists and dialogs that a library draws in a portal, far from what opened them.
import { elementAt, holds } from '../../page/tree.js';
import type { Scan } from './scan.js';

const ROLES = /^(dialog|alertdialog|menu|listbox)$/;

/** The box that holds toasts, empty or not. */
export const TOASTS = '[aria-live], [role=status], [aria-label] > ol[tabindex]';

export interface Popup {
  element: Element;
  opener?: Element;
}

/** The topmost one that has the user's attention. A click outside it would only close it. */
export function openPopup({ elements }: Scan): Popup | undefined {
  const isPageShut = getComputedStyle(document.body ?? document.documentElement).pointerEvents === 'none';
  for (const { element } of elements.filter(({ element }) => ROLES.test(element.role ?? '')).reverse()) {
    const opener = document.querySelector(
      `:is([aria-haspopup], [role=combobox])[aria-expanded=true][aria-controls="${CSS.escape(element.id)}"]`,
    );
    // The list of a search box is always open.
    if (opener?.localName === 'input' || !(opener ?? isPageShut)) continue;
    const { x, y, width, height } = element.getBoundingClientRect();
    const hit = elementAt(document, { x: x + width / 2, y: Math.max(y + 1, Math.min(y + height / 2, 300)) });
    if (isPageShut || (hit && holds(element, hit))) return { element, opener: opener ?? undefined };
  }
  return undefined;
}

// Menus, lists and dialogs that a library draws in a portal, far from what opened them.
import { ancestry, elementAt, holds } from '../../page/tree.js';
import { hash, maskNumbers } from '../record/text.js';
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

/** A library draws all its lists and menus alike, so they are told apart by their letters, in whatever order. */
export function identityOf({ element, opener }: Popup): string {
  const letters = [...maskNumbers(element.textContent)].sort().join('');
  return hash(letters, Number(isSecondOfAPair(opener))).toString(36);
}

/** From and To have the same options, and each its own wiring. The lists of many rows share theirs. */
function isSecondOfAPair(opener: Element | undefined): boolean {
  for (const outer of opener ? ancestry(opener) : []) {
    const lists = outer.querySelectorAll('[role=combobox]');
    if (lists.length > 1) return lists.length === 2 && lists[1] === opener;
  }
  return false;
}

// What an element is, is called and shows, in the terms of the neutral tree.
import { computeAccessibleName } from 'dom-accessibility-api';
import { roleOf } from '../../page/name.js';
import { ROLES } from '../inspector/roles.js';
import type { UiNode } from './node.js';

// prettier-ignore
const BY_TAG: Record<string, string | undefined> = {
  iframe: 'frame', frame: 'frame', label: 'label', output: 'output', legend: 'caption', caption: 'caption',
  svg: 'img', canvas: 'img', video: 'img',
};
const NAMED_ROLES = [...ROLES.any, 'group', 'radiogroup', 'output', 'img'];

export function neutralRoleOf(element: Element): string {
  const role = (!element.hasAttribute('role') && BY_TAG[element.localName]) || roleOf(element);
  if (role === 'heading') return /^h[12]$/.test(element.localName) ? role : 'caption';
  // One that suggests as you type is filled in like any other.
  if (element.localName === 'input') return role === 'combobox' ? 'textbox' : (role ?? 'textbox');
  const isEditable = /^(true|plaintext-only|)$/.test(element.getAttribute('contenteditable') ?? 'false');
  return isEditable ? 'textbox' : (role ?? 'generic');
}

/** Only controls are named by their content: that of a container would have to be walked. */
export function accessibleNameOf(element: Element, role: string): string {
  if (element instanceof HTMLOptionElement) return element.label;
  if (!NAMED_ROLES.includes(role) && !element.hasAttribute('aria-labelledby'))
    return element.getAttribute('aria-label')?.trim() ?? '';
  // A checkbox may be hidden, with its label drawn in its place.
  const isNamed = element.checkVisibility() || element.localName === 'input';
  return isNamed ? computeAccessibleName(element, { getComputedStyle, hidden: isSilenced(element) }) : '';
}

export function hintsOf(element: Element): string[] {
  const written = ['placeholder', 'title', 'alt'].map((name) => element.getAttribute(name) ?? '');
  return [looseLabelOf(element), ...written].filter(Boolean);
}

export function shownTextOf(element: Element): string {
  if (element instanceof HTMLSelectElement)
    return isInked(element) ? [...element.selectedOptions].map(({ label }) => label).join(' ') : '';
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return '';
  const isResult = element.matches(':is([readonly], :disabled):not([type=password], [type=checkbox], [type=radio])');
  const isShown = isResult || element.matches('[type=button], [type=submit], [type=reset]');
  return isShown && isInked(element) ? element.value : '';
}

export function valueOf(element: Element): string {
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  return isField ? element.value : (element as HTMLElement).innerText.trim();
}

export function flowOf(element: Element): UiNode['flow'] {
  if (element.localName === 'br') return 'block';
  const { display, marginLeft, marginRight, paddingLeft, paddingRight } = getComputedStyle(element);
  if (display === 'contents') return 'inline';
  if (display !== 'inline') return display.startsWith('inline') ? 'apart' : 'block';
  const room = [marginLeft, marginRight, paddingLeft, paddingRight];
  return room.some((length) => Number.parseFloat(length) > 0) ? 'apart' : 'inline';
}

/** A label that is tied to no field still names the one that follows it. */
function looseLabelOf(field: Element): string {
  if (!/^(input|select|textarea)$/.test(field.localName)) return '';
  let before = field.previousElementSibling;
  while (before?.localName === 'br') before = before.previousElementSibling;
  return before instanceof HTMLLabelElement && !before.control ? before.textContent.trim() : '';
}

function isSilenced(element: Element): boolean {
  return !element.checkVisibility({ visibilityProperty: true }) || element.ariaHidden === 'true';
}

function isInked(element: Element): boolean {
  return getComputedStyle(element).visibility === 'visible';
}

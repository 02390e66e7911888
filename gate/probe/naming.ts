// How an element is called in a finding, and how a test finds it again.
import { nameOf, roleOf } from '../../page/name.js';
import { ancestry } from '../../page/tree.js';
import { FILE_INPUT } from '../record/files.js';
import { excerpt } from '../record/text.js';
import type { ElementRef } from '../record/view.js';
import { fileFieldOf } from './choosers.js';
import type { Seen } from './scan.js';

const PLAIN_ROLES: Record<string, string> = {
  textbox: 'field', searchbox: 'field', spinbutton: 'field', combobox: 'list', listbox: 'list', img: 'image',
}; // prettier-ignore
const CONTROL_ROLES = /^(button|link|tab|menuitem\w*|option|switch|checkbox|radio|slider|treeitem)$/;
const LONGEST_NAME = 60;

const labels = new WeakMap<Element, { basis: string; label: string }>();
let ignoredSelectors: string[] = [];

export function setIgnoredSelectors(selectors: string[]): void {
  ignoredSelectors = selectors.filter(isSelector);
}

export function isSelector(text: string): boolean {
  try {
    return document.createDocumentFragment().querySelector(text) === null;
  } catch {
    return false;
  }
}

export function refer(element: Element): ElementRef {
  const line = ancestry(element);
  const within = ignoredSelectors.filter((selector) => line.some((one) => one.matches(selector)));
  const name = excerpt(nameOf(element), LONGEST_NAME);
  const role = plainRoleOf(element);
  const path = pathOf(element);
  const isNameless = !name && !/^#\S+$/.test(path.at(-1) ?? '') && CONTROL_ROLES.test(role);
  const around = isNameless ? line.find((one) => (one as HTMLElement).innerText?.trim()) : undefined;
  const beside = around && excerpt((around as HTMLElement).innerText.trim().split('\n')[0] ?? '', 40);
  return { path, role, name, beside, within };
}

/** Its role, in the word that a person would use. */
export function plainRoleOf(element: Element): string {
  const { localName } = element;
  if (localName === 'canvas' || localName === 'summary') return localName;
  if (fileFieldOf(element)) return FILE_INPUT;
  const role = roleOf(element) ?? '';
  if (CONTROL_ROLES.test(role)) return role;
  if (localName === 'input') return 'field';
  return localName === 'a' ? 'link' : (PLAIN_ROLES[role] ?? element.role ?? 'element');
}

/** Its name, worked out anew only when it may have changed. */
export function labelOf({ element, context }: Seen): string {
  const source = (element as HTMLInputElement).labels?.[0] ?? element;
  const basis = context + source.textContent.slice(0, 400);
  const known = labels.get(element);
  if (known?.basis === basis) return known.label;
  const label = excerpt(nameOf(element), LONGEST_NAME);
  labels.set(element, { basis, label });
  return label;
}

/** A framework makes up ids such as `:r1:` in the order in which things appear, so they differ from visit to visit. */
export function stableIdOf({ id }: Element): string {
  return typeof id === 'string' && !/[:«]|_r_/.test(id) ? id : '';
}

function pathOf(element: Element): string[] {
  const frame = element.ownerDocument.defaultView?.frameElement;
  return [...(frame ? pathOf(frame) : []), selectorOf(element)];
}

function selectorOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const host = 'host' in root ? `${selectorOf(root.host)} ` : '';
  const parts: string[] = [];
  for (let next: Element | null = element; next; next = next.parentElement) {
    parts.unshift(partOf(next));
    if (root.querySelectorAll(parts.join(' > ')).length === 1) break;
  }
  return host + parts.join(' > ');
}

function partOf(element: Element): string {
  const firstClass = element.classList[0];
  const plain = stableIdOf(element)
    ? `#${CSS.escape(element.id)}`
    : CSS.escape(element.localName) + (firstClass ? `.${CSS.escape(firstClass)}` : '');
  const siblings = [...(element.parentNode?.children ?? [])];
  const isAlone = siblings.every((sibling) => sibling === element || !sibling.matches(plain));
  return isAlone ? plain : `${plain}:nth-child(${siblings.indexOf(element) + 1})`;
}

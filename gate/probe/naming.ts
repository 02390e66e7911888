// How an element is called in a finding, and how a test finds it again.
import { excerpt } from '../record/text.js';
import type { ElementRef } from '../record/view.js';
import { ancestry } from './roots.js';

const ROLES: Record<string, string> = {
  a: 'link',
  select: 'list',
  textarea: 'field',
  summary: 'summary',
  img: 'image',
};
const INPUT_ROLES: Record<string, string> = {
  button: 'button', submit: 'button', reset: 'button', image: 'button',
  checkbox: 'checkbox', radio: 'radio', range: 'slider',
}; // prettier-ignore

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
  return { path: pathOf(element), role: roleOf(element), name: nameOf(element), within };
}

export function roleOf(element: Element): string {
  const { localName } = element;
  if (localName === 'input') return INPUT_ROLES[(element as HTMLInputElement).type] ?? 'field';
  return (
    element.getAttribute('role') ?? ROLES[localName] ?? (/^(button|canvas)$/.test(localName) ? localName : 'element')
  );
}

export function nameOf(element: Element): string {
  const attribute = (name: string): string => element.getAttribute(name)?.trim() ?? '';
  if (/^(html|body|canvas)$/.test(element.localName)) return attribute('aria-label');
  const isField = /^(input|select|textarea)$/.test(element.localName) || (element as HTMLElement).isContentEditable;
  const own = isField ? labelOf(element) : (element.textContent ?? '').slice(0, 400).trim();
  const name =
    attribute('aria-label') ||
    own ||
    attribute('placeholder') ||
    attribute('title') ||
    attribute('alt') ||
    (element.querySelector('img[alt]')?.getAttribute('alt') ?? '');
  return excerpt(name, 60);
}

function labelOf(field: Element): string {
  if (roleOf(field) === 'button') return (field as HTMLInputElement).value;
  const before = field.previousElementSibling;
  const label = (field as HTMLInputElement).labels?.[0] ?? (before?.localName === 'label' ? before : undefined);
  const parts = [...(label?.childNodes ?? [])].filter((part) => !part.contains(field));
  return parts
    .map((part) => part.textContent)
    .join('')
    .trim();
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
  const plain = element.id
    ? `#${CSS.escape(element.id)}`
    : CSS.escape(element.localName) + (firstClass ? `.${CSS.escape(firstClass)}` : '');
  const siblings = [...(element.parentNode?.children ?? [])];
  const isAlone = siblings.every((sibling) => sibling === element || !sibling.matches(plain));
  return isAlone ? plain : `${plain}:nth-child(${siblings.indexOf(element) + 1})`;
}

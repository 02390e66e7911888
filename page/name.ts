// What an element is, and what it is called: as a screen reader has it, or else as a sighted person would say.
import { computeAccessibleName, getRole } from 'dom-accessibility-api';

/** Naming a container from its content would walk all of it. */
const MOST_DESCENDANTS = 40;

/** The ARIA role, explicit or implied. */
export function roleOf(element: Element): string | undefined {
  return getRole(element) ?? undefined;
}

export function nameOf(element: Element): string {
  const label = (name: string): string => element.getAttribute(name)?.trim() ?? '';
  if (/^(html|body|canvas)$/.test(element.localName)) return label('aria-label');
  const isField = /^(input|select|textarea)$/.test(element.localName) || (element as HTMLElement).isContentEditable;
  const content = (): string => (isField ? looseLabelOf(element) : (element.textContent ?? '').slice(0, 400).trim());
  const isSmall = isField || element.getElementsByTagName('*').length <= MOST_DESCENDANTS;
  // The library looks labels up in the document, and throws for an element that has just left it.
  const accessible =
    isSmall && element.isConnected
      ? computeAccessibleName(element, { getComputedStyle, hidden: !element.checkVisibility() })
      : label('aria-label');
  // A title is only a tooltip, so what is written on the thing comes first.
  const name = accessible === label('title') ? content() || accessible : accessible;
  return name || content() || label('placeholder') || (element.querySelector('img[alt]')?.getAttribute('alt') ?? '');
}

/** A label that stands before its field without being tied to it. */
function looseLabelOf(field: Element): string {
  const before = field.previousElementSibling;
  return before?.localName === 'label' ? before.textContent.trim() : '';
}

// WebDriver checks that an element is on top, and then moves the pointer. A popup that comes up meanwhile would get the click.

const EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];

let aimed: Element | undefined;
let outcome: 'landed' | 'missed' | undefined;

/** Until `endAim`, a press that begins on anything else reaches nothing. */
export function aimAt(element: Element | undefined): Element | undefined {
  [aimed, outcome] = [element, undefined];
  for (const type of EVENTS) addEventListener(type, guard, true);
  return element;
}

/** Whether the press missed. */
export function endAim(): boolean {
  for (const type of EVENTS) removeEventListener(type, guard, true);
  return outcome === 'missed';
}

function guard(event: Event): void {
  if (!aimed || !event.isTrusted) return;
  const path = event.composedPath();
  // The button around a piece of text takes its click.
  const isAround = path[0] instanceof Element && path[0].contains(aimed);
  outcome ??= path.includes(aimed) || isAround ? 'landed' : 'missed';
  if (outcome === 'landed') return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

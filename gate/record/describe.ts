import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { deviceOf, displayAt, SWEPT, type Display, type Widths } from './display.js';
import { excerpt } from './text.js';
import { SCREENS, type Screen, type Step } from './trail.js';
import type { ElementRef } from './view.js';

type Described = Pick<ElementRef, 'role' | 'name'> & Partial<ElementRef>;

/** Such as `the button "Save"`. A thing without a name is told by its selector, or by the text beside it. */
export function nameElement({ role, name, path, beside }: Described): Text {
  if (beside) return say.actions.elementBeside(role, beside);
  return say.actions.element(role, name ? `"${excerpt(name, 50)}"` : (path?.at(-1) ?? ''));
}

export function nameElementOf({ element }: Step): Text {
  return nameElement(element ?? { role: 'page', name: '' });
}

export function describeElement(element: Described): string {
  return nameElement(element).en;
}

export function screenText(screen: Screen): Text {
  return displayText(displayAt(SCREENS[screen].width));
}

export function displayText({ width, height, scheme }: Display): Text {
  const [device, size, isDark] = [deviceOf(width), `(${width}x${height})`, scheme === 'dark'];
  return say.actions.display(say.actions.devices[device], size, isDark);
}

export function describeWidths([from, to]: Widths): Text {
  if (from === SWEPT[0] && to === SWEPT[1]) return say.actions.atEveryWidth;
  return say.actions.atWidths(from, to);
}

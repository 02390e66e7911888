import { elementText } from '../../language/elements.js';
import type { Text } from '../../language/text.js';
import { deviceOf, displayAt, SWEPT, type Display, type Widths } from './display.js';
import { excerpt } from './text.js';
import { SCREENS, type Screen, type Step } from './trail.js';
import type { ElementRef } from './view.js';

export const KOREAN_DEVICES = { phone: '휴대폰', tablet: '태블릿', desktop: '데스크톱' };

type Described = Pick<ElementRef, 'role' | 'name'> & Partial<ElementRef>;

export function nameElement({ role, name, path, beside }: Described): Text {
  return elementText(role, name ? `"${excerpt(name, 50)}"` : (path?.at(-1) ?? ''), beside);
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
  return {
    en: `a ${device} ${size}${isDark ? ' in the dark colour scheme' : ''}`,
    ko: `${isDark ? '다크 모드의 ' : ''}${KOREAN_DEVICES[device]}${size}`,
  };
}

export function describeWidths([from, to]: Widths): Text {
  if (from === SWEPT[0] && to === SWEPT[1]) return { en: 'It shows at every width.', ko: '모든 너비에서 나타납니다.' };
  return { en: `It shows at widths from ${from} to ${to} px.`, ko: `너비 ${from}~${to} px에서 나타납니다.` };
}

// The window in which a page is looked at.

export type Scheme = 'light' | 'dark';

export interface Display {
  width: number;
  height: number;
  scheme: Scheme;
}

/** The narrowest and the widest screen at which something shows. */
export type Widths = [from: number, to: number];

export const SWEPT: Widths = [320, 1400];

/** The widths of common phones, tablets and laptops. A fault is shown at the first of these that has it. */
export const DEVICE_WIDTHS = [375, 768, 1280, 1024, 390, 412, 430, 820, 800, 1366, 1180, 360];

const WIDEST_PHONE = 599;
const WIDEST_TABLET = 1024;

export function deviceOf(width: number): 'phone' | 'tablet' | 'desktop' {
  return width <= WIDEST_PHONE ? 'phone' : width <= WIDEST_TABLET ? 'tablet' : 'desktop';
}

/** A tablet is held upright, except at its widest. */
export function displayAt(width: number, scheme: Scheme = 'light'): Display {
  return { width, height: width <= WIDEST_PHONE ? 667 : width < WIDEST_TABLET ? 1024 : 720, scheme };
}

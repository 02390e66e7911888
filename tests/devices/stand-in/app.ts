// How a test describes an app, for both platforms at once.
import type { Phone } from './phone.js';

export type Handler = (phone: Phone) => unknown;

export interface Widget {
  kind: 'text' | 'button' | 'field' | 'toggle' | 'picker' | 'line' | 'list';
  /** What it says. A field, toggle or picker keeps its value in `phone.values` under this name. */
  text: string;
  id?: string;
  disabled?: boolean;
  /** A button: `container` is a clickable box around a text, and `icon` has only a description. */
  as?: 'container' | 'icon';
  /** A field: its name is a text above it, and no placeholder. */
  labelled?: boolean;
  password?: boolean;
  options?: string[];
  parts?: Widget[];
  onTap?: Handler;
  onDoubleTap?: Handler;
  onLongPress?: Handler;
  onSwipe?: (phone: Phone, direction: string) => unknown;
  onChange?: Handler;
  onEnter?: Handler;
}

export interface Screen {
  title: string;
  /** From top to bottom, in a view that scrolls. */
  content: Widget[];
  /** Fixed at the bottom. */
  footer?: Widget;
  /** The title bar's own button, where iOS would otherwise have the way back. */
  barButton?: Widget;
  hasWebView?: boolean;
  onSwipe?: (phone: Phone, direction: string) => unknown;
}

export interface App {
  /** It starts on the first. */
  screens: Record<string, (phone: Phone) => Screen>;
  onStart?: Handler;
  /** The screen that each deep link opens. */
  links?: Record<string, string>;
}

/** `alert` is the platform's own dialog, `overlay` is a panel that the app draws over a scrim, `menu` is a spinner's. */
export interface Popup {
  kind: 'alert' | 'overlay' | 'permission' | 'menu';
  /** Each button closes it. Those of an alert are in the order: cancel, accept. */
  content: Widget[];
  /** Android's back key leaves it open. */
  isSticky?: boolean;
}

export const text = (text: string, more: Partial<Widget> = {}): Widget => ({ kind: 'text', text, ...more });
export const field = (text: string, more: Partial<Widget> = {}): Widget => ({ kind: 'field', text, ...more });
export const toggle = (text: string, more: Partial<Widget> = {}): Widget => ({ kind: 'toggle', text, ...more });

export function button(text: string, onTap?: Handler, more: Partial<Widget> = {}): Widget {
  return { kind: 'button', text, onTap, ...more };
}

export function picker(text: string, options: string[], more: Partial<Widget> = {}): Widget {
  return { kind: 'picker', text, options, ...more };
}

/** Side by side. Outside a list nothing in the page source holds them together, as in Compose and SwiftUI. */
export const line = (...parts: Widget[]): Widget => ({ kind: 'line', text: '', parts });
export const list = (...parts: Widget[]): Widget => ({ kind: 'list', text: '', parts });

export const oneScreen = (title: string, ...content: Widget[]): App => ({
  screens: { home: () => ({ title, content }) },
});

/** Fill "Name" and tap "Save" to see "Saved NAME". "Delete all" is harmful. */
export const NOTES: App = oneScreen(
  'Notes',
  field('Name', { id: 'name' }),
  field('Password', { password: true }),
  button('Save', (phone) => phone.say(`Saved ${phone.values.Name ?? ''}`), { id: 'save' }),
  button('Delete all', (phone) => phone.harm('Delete all')),
);

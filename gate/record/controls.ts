// Questions about a control.
import { REMOVES, SEARCHES } from '../../language/lists.js';
import type { Control, Gesture, View } from './view.js';

export function isUsable({ disabled, covered }: Control): boolean {
  return !disabled && !covered;
}

/** Something lies over the page. */
export function isModal({ controls }: View): boolean {
  return controls.some(({ covered }) => covered);
}

/** Neither the page nor the browser has anything to do when it is used. */
export function isUnheard({ wiring, native, field }: Control): boolean {
  return wiring === 'none' && !native && !field;
}

/** Its job is to hold a value, so storing something is no proof that it works: it may store the value that it had. */
export function holdsValue({ field, role }: Control): boolean {
  return field !== undefined || role === 'option';
}

/** A checkbox or a switch, which every click should turn over. */
export function isTickable({ kind, role }: Control): boolean {
  return kind === 'toggle' && role !== 'radio';
}

export function isSearch({ field }: Control): boolean {
  return !!field && (field.type === 'search' || (field.type === 'text' && SEARCHES.test(field.hint)));
}

/** Its name, or else what its icon is called. */
export function labelOf({ name, icon = '' }: Control): string {
  return name || icon;
}

export function saysRemove(control: Control): boolean {
  return REMOVES.test(labelOf(control));
}

/** A widget's library hears many events on each part, and a user only clicks them. */
export function gesturesFor({ role, collapsed, gestures }: Control): Gesture[] {
  if (/^(tab|option|menuitem\w*|list|switch|checkbox|radio|link)$/.test(role)) return [];
  return collapsed ? gestures.filter((gesture) => gesture !== 'hold' && gesture !== 'keys') : gestures;
}

/** So many controls of one family are a board or a list. */
export const BOARD = 6;

export function peersOf({ family }: Control, { controls }: View): Control[] {
  return controls.filter((other) => other.family === family);
}

/** The part of its family's name that tells its kind and its parent. */
export function boxOf({ family }: Pick<Control, 'family'>): string {
  return family.slice(0, family.indexOf('>'));
}

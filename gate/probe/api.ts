// What the explorer can ask of the page. Controls are named by their index in the last view.
import type { Spot } from '../record/action.js';
import type { Aim, ElementRef, Legibility } from '../record/view.js';
import { aimAt, onScreen, pointAt } from './aim.js';
import type { Point } from './cover.js';
import { dim } from './drawing.js';
import { endEntry, enter } from './fields.js';
import { carry, touch } from './gestures.js';
import { measureLegibility } from './layout.js';
import { isSelector, refer } from './naming.js';
import { leadsWithinApp, leaveQuietly } from './navigation.js';
import { begin, latest, observe, pass } from './observe.js';
import { viewport } from './patch.js';
import { inTask } from './pending.js';
import { freezeStorage } from './storage.js';

function controlAt(index: number): Element {
  const found = latest.controls[index];
  if (!found) throw new RangeError(`The last view has no control ${index}.`);
  return found.seen.element;
}

export const api = {
  observe,
  dim,
  isSelector,
  nextTask: (): Promise<void> => inTask(),
  pass,
  touch,

  /** Starts an action on a control, unless it is out of reach. */
  aim(index: number, spot?: Spot | null, answer?: string | false | null): Aim | undefined {
    const element = controlAt(index);
    const aim = aimAt(element, spot ?? undefined);
    if (!aim) return undefined;
    // The app's other pages open in this tab. Other links still tell their listeners, and then go nowhere.
    const link = element.closest('a[href][target]');
    if (link?.getAttribute('target') === '_blank' || (link && !leadsWithinApp(link))) link.removeAttribute('target');
    begin(element, answer ?? undefined);
    return aim;
  },

  /** Starts an action on the page as a whole. Keys must not land in the last field or button. */
  begin(): void {
    const focused = document.activeElement as HTMLElement | null;
    if (focused?.matches('input, textarea, select, button, a, summary, [contenteditable]')) focused.blur();
    begin();
  },

  pointAt(index: number, spot: Spot): Point | undefined {
    const point = pointAt(controlAt(index), spot);
    return point && onScreen(controlAt(index), point);
  },

  focus: (index: number): void => (controlAt(index) as HTMLElement).focus({ preventScroll: true }),
  /** Returns whether the field takes keys. If `goesOn`, one will follow, a moment later. */
  async enter(index: number, value: string, goesOn: boolean): Promise<boolean> {
    const takesKeys = enter(controlAt(index), value);
    if (takesKeys && goesOn) await pass(200, 1);
    else endEntry(controlAt(index));
    return takesKeys;
  },
  endEntry: (index: number): void => endEntry(controlAt(index)),

  carry(index: number, onto: number): ElementRef {
    const destination = refer(controlAt(onto));
    carry(controlAt(index), controlAt(onto));
    return destination;
  },

  /** A phone does this whenever its address bar slides in or out. */
  resize: (): boolean => dispatchEvent(new Event('resize')),
  scrollDown: (): void => scrollBy({ top: viewport.innerHeight * 0.9, behavior: 'instant' }),

  legibility: (): Legibility | undefined => latest.scan && measureLegibility(latest.scan, latest.controls),

  referTo: (selectors: string[]): ElementRef[] =>
    selectors.flatMap((selector) => [...document.querySelectorAll(selector)].slice(0, 1).map(refer)),

  /** Makes way for a fresh visit. */
  leave(): void {
    leaveQuietly();
    freezeStorage();
  },
};

export type ProbeApi = typeof api;

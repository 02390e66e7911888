// What the explorer can ask of the page. Controls are named by their index in the last view.
import type { Point } from '../../page/tree.js';
import { STROKE_POINTS } from '../record/action.js';
import { BOARD } from '../record/controls.js';
import type { Aim, Cue } from '../record/protocol.js';
import type { ElementRef, Legibility, Spot } from '../record/view.js';
import { aimAt, onScreen, pointAt } from './aim.js';
import { deliverFiles } from './choosers.js';
import { dim } from './drawing.js';
import { watchFace } from './faces.js';
import { announceChange, endEntry, enter, misreport, setValue, typeKey } from './fields.js';
import { carry, moveMouse, touch, watchFinger } from './gestures.js';
import { findHoverHosts } from './hover-hosts.js';
import { noteEffect } from './journal.js';
import { measureLegibility } from './layout.js';
import { isSelector, refer } from './naming.js';
import { leadsWithinApp, leaveQuietly } from './navigation.js';
import { begin, beginPress, nextRealFrame, observe, pass, tellObservers } from './observe.js';
import { real, viewport } from './patch.js';
import { inTask, untilQuiet } from './pending.js';
import { sightApi } from './sight/index.js';
import { bringToRest } from './still.js';
import { freezeStorage, plant } from './storage.js';
import { surveyParts } from './survey.js';
import { latest } from './view.js';
import { leaveOut, referToPart } from './volatile.js';

function controlAt(index: number): Element {
  const found = latest.controls[index];
  if (!found) throw new RangeError(`The last view has no control ${index}.`);
  return found.seen.element;
}

let wasCancelled = (): boolean => false;

export const api = {
  ...sightApi,
  observe,
  dim,
  isSelector,
  bringToRest,
  deliverFiles,
  noteEffect,
  leaveOut,
  referToPart,
  nextTask: (): Promise<void> => inTask(),
  pass,
  plant,
  untilQuiet,
  parts: surveyParts,
  hoverHosts: findHoverHosts,

  /** The browser hands a real finger's events to the page with its frames. */
  async awaitTouches(): Promise<void> {
    await nextRealFrame();
    await nextRealFrame();
  },
  watchFinger: (point: Point): void => void (wasCancelled = watchFinger(point)),
  wasFingerCancelled: (): boolean => wasCancelled(),

  /** Starts an action on an element that need not be a control, unless it is out of reach. */
  aimAtElement(selector: string, cue: Cue): Aim | undefined {
    const element = document.querySelector(selector);
    const aim = element && aimAt(element);
    if (!aim || aim.obstruction) return undefined;
    begin(cue, element);
    return aim;
  },

  touch(phase: 'start' | 'move' | 'end', point: Point): boolean {
    beginPress(false);
    return touch(phase, point);
  },

  /** Starts an action on a control, unless it is out of reach. */
  async aim(index: number, cue: Cue, spot?: Spot | null): Promise<Aim | undefined> {
    const element = controlAt(index);
    let aim = aimAt(element, spot ?? undefined);
    // What scrolling to it brings up is none of its doing, and may move it.
    if (aim && (await tellObservers())) aim = aimAt(element, spot ?? undefined);
    if (!aim) return undefined;
    // The app's other pages open in this tab. Other links still tell their listeners, and then go nowhere.
    const link = element.closest('a[href][target]');
    if (link?.getAttribute('target') === '_blank' || (link && !leadsWithinApp(link))) link.removeAttribute('target');
    begin(cue, element, aim.endsHover);
    const { family } = latest.controls[index]?.control ?? {};
    if (latest.controls.filter(({ control }) => control.family === family).length >= BOARD)
      watchFace({ card: element, point: aim });
    return aim;
  },

  /** Starts an action on the page as a whole. Keys must not land in the last field or button. */
  begin(cue: Cue): void {
    const focused = document.activeElement as HTMLElement | null;
    if (
      !focused?.closest('[role=dialog], [role=menu], [role=listbox]') &&
      focused?.matches('input, textarea, select, button, a, summary, [contenteditable]')
    )
      focused.blur();
    begin(cue);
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
  clearField: (index: number): void => void enter(controlAt(index), ''),
  setValue: (index: number, value: string): void => setValue(controlAt(index), value),
  announceChange: (index: number): void => announceChange(controlAt(index)),
  misreport: (index: number, value: string): void => misreport(controlAt(index), value),
  async typeSlowly(index: number, value: string): Promise<void> {
    enter(controlAt(index), '');
    for (const character of value) {
      typeKey(controlAt(index), character);
      await pass(30, 0);
    }
    endEntry(controlAt(index));
  },
  endEntry: (index: number): void => endEntry(controlAt(index)),

  /** The points of a drag between its ends. */
  async glide(from: Point, to: Point, byTouch: boolean): Promise<void> {
    const at = (count: number): Point => ({
      x: Math.round(from.x + ((to.x - from.x) * count) / STROKE_POINTS),
      y: Math.round(from.y + ((to.y - from.y) * count) / STROKE_POINTS),
    });
    for (let count = 1; count < STROKE_POINTS; count++) {
      if (byTouch) touch('move', at(count));
      else moveMouse(at(count), at(count - 1));
      await pass(16, Number(count % 4 === 0));
    }
  },

  carry(index: number, onto: number): ElementRef {
    const destination = refer(controlAt(onto));
    carry(controlAt(index), controlAt(onto));
    return destination;
  },

  back: (): void => window.history.back(),
  /** A phone does this whenever its address bar slides in or out. */
  resize: (): boolean => dispatchEvent(new Event('resize')),
  scrollDown: (): void =>
    real.scrollBy(document.scrollingElement ?? document.documentElement, {
      top: viewport.innerHeight * 0.9,
      behavior: 'instant',
    }),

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

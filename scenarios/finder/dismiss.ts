import { setTimeout as sleep } from 'node:timers/promises';
import { cut, oneLine } from '../../config/text.js';
import type { Driver, Gesture, View } from '../driver/driver.js';
import type { Popup } from '../inspector/popups.js';
import { closingConsents, exitsOf, isHarmless, reportsAFault } from './exits.js';
import type { Covering } from './look.js';

const CLICK_MS = 2000;
const ANIMATION_MS = 1000;

/** Heals are remembered by these names. */
const GESTURES: Record<Gesture, { name: string; isLate: boolean }> = {
  'pointer-away': { name: 'a move of the pointer', isLate: false },
  'hide-keyboard': { name: 'hiding the keyboard', isLate: false },
  escape: { name: 'Escape', isLate: true },
  back: { name: 'Back', isLate: true },
  'click-beside': { name: 'a click beside it', isLate: true },
};

/** One thing to try on a popup. */
export interface Way {
  /** As it is reported and remembered. */
  name: string;
  /** It might disturb an app that is only busy, so it waits until the step's time is up. */
  isLate: boolean;
  /** A press that did not land, as on a busy machine, has changed nothing. */
  mayRetry?: boolean;
  /** Resolves to whether it did anything. */
  take(): Promise<boolean>;
}

/** What lies in the way, and each harmless way to be rid of it. */
export interface Obstacle {
  says: string;
  ways: Way[];
}

interface Layer {
  view: View;
  popup: Popup;
}

/** What a look found on top, or else any open dialog. */
export async function obstacleOn(driver: Driver, covering?: Covering): Promise<Obstacle | undefined> {
  const view = covering?.view ?? driver.view;
  const popup = await (covering ? view.ask('popupOver', covering.cover, covering.target) : view.ask('topDialog'));
  if (!popup) return undefined;
  const outer = { view, popup };
  const layers = [outer, ...(await contentOf(outer))];
  const says = cut(oneLine(layers.map(({ popup }) => popup.prose).join(' ')), 100);
  if (layers.some(({ popup }) => reportsAFault(popup))) return { says, ways: [] };

  const buttons = (when: 'atOnce' | 'late'): Way[] =>
    layers.flatMap(({ view, popup }) => {
      const exits = exitsOf(popup)[when].flatMap((index) => popup.controls[index] ?? []);
      return exits.map(({ ref, label, text }) => ({
        name: `"${label || text || 'close'}"`,
        isLate: when === 'late',
        mayRetry: true,
        take: async () => (await press(view, ref)) && (await hasGone(outer, ANIMATION_MS), true),
      }));
    });
  if (layers.some(({ popup }) => closingConsents(popup))) return { says, ways: buttons('atOnce') };
  const gesture = (kind: Gesture, applies: boolean): Way[] => {
    const make = applies && driver.gestures[kind];
    return make ? [{ ...GESTURES[kind], take: () => make().then(() => hasGone(outer, ANIMATION_MS / 2)) }] : [];
  };
  if (popup.isKeyboard) return { says, ways: gesture('hide-keyboard', true) };
  const mayClickBeside = view === driver.view && popup.hasBackdrop && layers.every(({ popup }) => isHarmless(popup));
  const ways = [
    ...buttons('atOnce'),
    // Only a tooltip goes with the pointer. Anything else that goes meanwhile went by itself.
    ...gesture('pointer-away', popup.isSmall),
    ...gesture('escape', true),
    // Anywhere but in a dialog, it would leave the screen.
    ...gesture('back', popup.isDialog),
    ...buttons('late'),
    ...gesture('click-beside', mayClickBeside),
  ];
  return { says, ways };
}

async function contentOf(outer: Layer): Promise<Layer[]> {
  const view = outer.popup.frame ? await outer.view.frame(outer.popup.frame) : undefined;
  const popup = await view?.ask('asPopup');
  return view && popup ? [{ view, popup }] : [];
}

/** It may have gone by itself, or lie under another popup. The next look tells. */
function press(view: View, ref: string): Promise<boolean> {
  return view
    .control(ref)
    .click(CLICK_MS)
    .then(
      () => true,
      () => false,
    );
}

async function hasGone({ view, popup: { ref, prose } }: Layer, withinMs: number): Promise<boolean> {
  const deadline = performance.now() + withinMs;
  while (await view.ask('stillShows', { ref, prose })) {
    if (performance.now() > deadline) return false;
    await sleep(30);
  }
  return true;
}

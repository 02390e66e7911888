import { setTimeout as sleep } from 'node:timers/promises';
import type { ElementHandle, Frame, JSHandle } from '@playwright/test';
import { cut, oneLine } from '../../config/text.js';
import { CORNER, type Popup, type PopupParts } from '../page/popups.js';
import { closingConsents, exitsOf, isHarmless, reportsAFault } from './exits.js';

const CLICK_MS = 2000;
const ANIMATION_MS = 1000;

/** One thing to try on a popup. */
export interface Way {
  /** As it is reported and remembered. */
  name: string;
  /** It might disturb an app that is only busy, so it waits until the step's time is up. */
  isLate: boolean;
  /** Resolves to whether it did anything. */
  take(): Promise<boolean>;
}

/** What lies in the way, and each harmless way to be rid of it. */
export interface Obstacle {
  says: string;
  ways: Way[];
}

/** `which` is what the last look in that frame found on top, or else any open dialog. */
export async function obstacleIn(frame: Frame, which: 'obstacle' | 'dialog'): Promise<Obstacle | undefined> {
  const outer = await frame.evaluateHandle((name) => __scenario[name](), which);
  const layers: { parts: Parts; popup: Popup }[] = [];
  for (const parts of [outer, ...(await contentOf(outer))]) {
    const popup = await parts.evaluate((found) => found?.popup);
    if (popup) layers.push({ parts, popup });
  }
  if (layers.length === 0) return undefined;
  const says = cut(oneLine(layers.map(({ popup }) => popup.prose).join(' ')), 100);
  if (layers.some(({ popup }) => reportsAFault(popup))) return { says, ways: [] };

  const buttons = (when: 'atOnce' | 'late'): Way[] =>
    layers.flatMap(({ parts, popup }) =>
      exitsOf(popup)[when].map((index) => ({
        name: `"${popup.controls[index]?.label || popup.controls[index]?.text || 'close'}"`,
        isLate: when === 'late',
        take: async () => (await press(parts, index)) && (await hasGone(outer, ANIMATION_MS), true),
      })),
    );
  if (layers.some(({ popup }) => closingConsents(popup))) return { says, ways: buttons('atOnce') };
  const { mouse, keyboard } = frame.page();
  const gesture = (name: string, isLate: boolean, make: () => Promise<void>): Way => ({
    name,
    isLate,
    take: () => make().then(() => hasGone(outer, ANIMATION_MS / 2)),
  });
  // Only a tooltip goes with the pointer. Anything else that goes meanwhile went by itself.
  const pointer = (await outer.evaluate((found) => found?.isSmall))
    ? [gesture('a move of the pointer', false, () => mouse.move(0, 0))]
    : [];
  const escape = gesture('Escape', true, () => keyboard.press('Escape'));
  const mayClickBeside =
    !frame.parentFrame() &&
    layers.every(({ popup }) => isHarmless(popup)) &&
    (await outer.evaluate((found) => found?.hasBackdrop));
  const backdrop = mayClickBeside ? [gesture('a click beside it', true, () => mouse.click(...CORNER))] : [];
  return { says, ways: [...buttons('atOnce'), ...pointer, escape, ...buttons('late'), ...backdrop] };
}

type Parts = JSHandle<PopupParts | undefined>;

async function contentOf(parts: Parts): Promise<Parts[]> {
  const owner = (await parts.evaluateHandle((found) => found?.frame)).asElement() as ElementHandle | null;
  const frame = await owner?.contentFrame();
  return frame ? [await frame.evaluateHandle((): PopupParts | undefined => __scenario.wholeFrame())] : [];
}

async function press(parts: Parts, index: number): Promise<boolean> {
  const button = (
    await parts.evaluateHandle((found, at) => found?.buttons[at], index)
  ).asElement() as ElementHandle | null;
  // It may have gone by itself, or lie under another popup. The next look tells.
  return (
    (await button?.click({ timeout: CLICK_MS }).then(
      () => true,
      () => false,
    )) ?? false
  );
}

async function hasGone(parts: Parts, withinMs: number): Promise<boolean> {
  const deadline = performance.now() + withinMs;
  // Closing it may also have loaded the page anew.
  while (await parts.evaluate((found) => found?.isStillThere()).catch(() => false)) {
    if (performance.now() > deadline) return false;
    await sleep(30);
  }
  return true;
}

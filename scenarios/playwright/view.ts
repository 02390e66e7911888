import type { ElementHandle, Frame } from '@playwright/test';
import { say } from '../../language/say.js';
import { Interrupted, LONG_PRESS_MS, unsupported } from '../driver/driver.js';
import type { Answer, Control, Query, View } from '../driver/driver.js';

const views = new WeakMap<Frame, FrameView>();

export class FrameView implements View {
  private constructor(readonly own: Frame) {}

  static of(frame: Frame): FrameView {
    const view = views.get(frame) ?? new FrameView(frame);
    views.set(frame, view);
    return view;
  }

  ask<Name extends Query>(query: Name, ...args: unknown[]): Promise<Answer<Name> | undefined> {
    return this.own
      .evaluate((given) => __scenario.ask(...given), [query, args] as [Query, unknown[]])
      .catch(unlessNavigating) as Promise<Answer<Name> | undefined>;
  }

  control(ref: string): Control {
    const act = async (action: (element: ElementHandle<HTMLElement>) => Promise<unknown>) => {
      const element = await this.handleOf(ref);
      if (!element) throw new Interrupted(say.steps.elementGone);
      return action(element).catch(rethrowInterruption);
    };
    return {
      click: (timeout) => act((element) => element.click({ timeout })),
      doubleClick: () => act((element) => element.dblclick()),
      longPress: () => act((element) => element.click({ delay: LONG_PRESS_MS })),
      hover: (timeout) => act((element) => element.hover({ timeout })),
      swipe: () => unsupported('swipe'),
      // Playwright's own fill would write a secret into every report.
      fill: (text, isSecret) =>
        act((element) =>
          isSecret ? element.evaluate((field, value) => __scenario.fill(field, value), text) : element.fill(text),
        ),
      press: (key) => act((element) => element.press(key)),
      select: (label) => act((element) => element.selectOption({ label })),
    };
  }

  async frame(ref: string): Promise<FrameView | undefined> {
    const frame = await (await this.handleOf(ref))?.contentFrame().catch(unlessNavigating);
    // A lazy frame that has not begun to load has no address, and would never answer.
    return frame && frame.url() !== '' ? FrameView.of(frame) : undefined;
  }

  private async handleOf(ref: string): Promise<ElementHandle<HTMLElement> | undefined> {
    const handle = await this.own.evaluateHandle((one) => __scenario.elementOf(one), ref).catch(unlessNavigating);
    return (handle?.asElement() as ElementHandle<HTMLElement> | null) ?? undefined;
  }
}

/** A question that a navigation cuts short has no answer. */
export function unlessNavigating(error: Error): undefined {
  if (/context was destroyed|detached|navigat|__scenario is not defined/i.test(error.message)) return undefined;
  throw error;
}

function rethrowInterruption(error: Error): never {
  const isInterrupted = /intercepts pointer events|not attached to the DOM/.test(error.message);
  if (!isInterrupted || error.message.includes('action done')) throw error;
  throw Object.assign(new Interrupted(error.message), { name: error.name });
}

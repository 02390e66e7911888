// Drives Cyclegate's own Chromium.
import { createRequire } from 'node:module';
import type { BrowserContext, Dialog, Page, Request } from '@playwright/test';
import { say } from '../../language/say.js';
import type { Dialogs } from '../driver/dialogs.js';
import { unsupported, type Driver, type Recorder, type Waiter } from '../driver/driver.js';
import { CORNER } from '../driver/geometry.js';
import { PAGE_SCRIPT, settlePage } from '../driver/page-script.js';
import { inFrames } from '../finder/look.js';
import { readLogin, saveLogin } from '../logins.js';
import type { Command, Direction, LearnedCall, ScreenAction } from '../steps/command.js';
import type { Blocked, Plan } from '../worker/plan.js';
import { confine } from './confine.js';
import { recordElement, recordText } from './record.js';
import { FrameView, unlessNavigating } from './view.js';

type LearnedSteps = Record<string, (page: Page, ...values: LearnedCall['values']) => Promise<void>>;

export function drivePage(page: Page, plan: Plan): (dialogs: Dialogs) => Driver {
  return (dialogs) => new PlaywrightDriver(page, plan, dialogs);
}

class PlaywrightDriver implements Driver {
  readonly gestures = {
    'pointer-away': () => this.page.mouse.move(0, 0),
    escape: () => this.page.keyboard.press('Escape'),
    'click-beside': () => this.page.mouse.click(CORNER.x, CORNER.y),
  };

  readonly recorder: Recorder = {
    element: (found, wanted) => recordElement((found.view as FrameView).own, found, wanted),
    text: async (phrase) => {
      const shown = await inFrames(this.view, async (view) => ({ frames: (await view.ask('frames')) ?? [] }));
      const frames = shown.map(({ view }) => (view as FrameView).own);
      return recordText(frames, phrase);
    },
  };

  private readonly context: BrowserContext;
  private readonly loading = new Set<Request>();

  constructor(
    private page: Page,
    private readonly plan: Plan,
    private readonly dialogs: Dialogs,
  ) {
    this.context = page.context();
    this.context.on('dialog', (dialog) => void this.answer(dialog).catch(() => undefined));
  }

  get view(): FrameView {
    return FrameView.of(this.page.mainFrame());
  }

  get needsPage(): boolean {
    return this.page.url() === 'about:blank';
  }

  async begin(commands: Command[]): Promise<{ blocked?: Blocked }> {
    const { limits, url } = this.plan;
    // Only `settle` needs them, and to follow them is not free.
    if (commands.some((command) => command.do === 'not-see')) this.followRequests();
    const blocked = limits && (await confine(this.context, url, limits));
    await this.context.addInitScript(PAGE_SCRIPT);
    return { blocked };
  }

  async perform(action: ScreenAction | LearnedCall, waiter: Waiter): Promise<unknown> {
    const { page, context, plan } = this;
    switch (action.do) {
      case 'open':
        return (await page.goto(action.text))?.status();
      case 'reload':
        return page.reload();
      case 'back':
        return page.goBack();
      case 'forward':
        return page.goForward();
      case 'viewport':
        return page.setViewportSize({ width: action.width, height: action.height });
      case 'type':
        return page.keyboard.type(action.text);
      case 'press':
        return page.keyboard.press(action.text);
      case 'answer-dialog':
        return waiter.until(
          () => this.dialogs.wasGiven(action),
          () => say.steps.noDialog,
        );
      case 'switch-tab':
        await waiter.until(
          () => context.pages().at(-1) !== page,
          () => say.steps.noNewTab,
        );
        this.page = context.pages().at(-1) ?? page;
        return this.page.waitForLoadState();
      case 'close-tab':
        this.page = context.pages().findLast((other) => other !== page) ?? (await context.newPage());
        return page.close();
      case 'save-login':
        return saveLogin(action.text, await context.storageState({ indexedDB: true }), plan);
      case 'use-login':
        await context.setStorageState(readLogin(action.text, plan));
        return this.needsPage || page.reload();
      case 'learned':
        return (await learnedSteps(plan))[action.phrase]?.(page, ...action.values);
      default:
        return unsupported(action.do);
    }
  }

  scroll(direction: Direction): Promise<unknown> {
    return this.page.evaluate((way) => __scenario.scroll(way), direction).catch(unlessNavigating);
  }

  settle(): Promise<void> {
    return settlePage(
      () => this.page.evaluate(() => __scenario.timersLeft()).catch(unlessNavigating),
      () => this.loading.size > 0,
    );
  }

  private followRequests(): void {
    const isAwaited = (request: Request) => ['fetch', 'xhr', 'document'].includes(request.resourceType());
    this.context.on('request', (request) => isAwaited(request) && this.loading.add(request));
    this.context.on('requestfinished', (request) => this.loading.delete(request));
    this.context.on('requestfailed', (request) => this.loading.delete(request));
  }

  private answer(dialog: Dialog): Promise<void> {
    if (dialog.type() === 'beforeunload') return dialog.accept();
    const answer = this.dialogs.answerTo(dialog.message());
    return answer?.accept ? dialog.accept(answer.text) : dialog.dismiss();
  }
}

async function learnedSteps({ learnedAt = '' }: Plan): Promise<LearnedSteps> {
  const loaded: unknown = learnedAt.startsWith('file:')
    ? await import(learnedAt)
    : createRequire(import.meta.url)(learnedAt);
  return (loaded as { steps: LearnedSteps }).steps;
}

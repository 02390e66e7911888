import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Dialog, Page, Request } from '@playwright/test';
import { unlessNavigating } from '../finder/look.js';
import { phrasePattern } from '../page/phrase.js';
import type { Action } from '../steps/command.js';
import type { Plan } from './plan.js';

const LONGEST_REST_MS = 3000;

type Answer = Extract<Action, { do: 'answer-dialog' }>;

/** One scenario's time in the browser: its tabs, its native dialogs, and what the page is still busy with. */
export class Visit {
  /** Something was pressed since the page opened. */
  hasActed = false;
  /** The answers that the next steps give. A dialog stops the page, so they must be known before it opens. */
  answers: Answer[] = [];
  readonly answered = new Set<Answer>();
  /** What native dialogs have said since the last action. */
  alerts: string[] = [];
  private readonly loading = new Set<Request>();

  constructor(
    public page: Page,
    readonly plan: Plan,
  ) {
    this.context.on('dialog', (dialog) => void this.answer(dialog).catch(() => undefined));
  }

  get context(): BrowserContext {
    return this.page.context();
  }

  /** Needed only by `rest`, and not free. */
  followRequests(): void {
    const isAwaited = (request: Request) => ['fetch', 'xhr', 'document'].includes(request.resourceType());
    this.context.on('request', (request) => isAwaited(request) && this.loading.add(request));
    this.context.on('requestfinished', (request) => this.loading.delete(request));
    this.context.on('requestfailed', (request) => this.loading.delete(request));
  }

  /** Waits for the requests and the short timers that are under way: what is absent now may be about to show. */
  async rest(): Promise<void> {
    const deadline = performance.now() + LONGEST_REST_MS;
    const timersLeft = () => this.page.evaluate(() => __scenario.timersLeft()).catch(unlessNavigating(100));
    for (let round = 0; round < 2; round++) {
      const left = await timersLeft();
      if (left === 0 && this.loading.size === 0) return;
      await sleep(Math.min(left + 20, deadline - performance.now()));
      while (this.loading.size > 0 && performance.now() < deadline) await sleep(20);
    }
  }

  hasAlerted(text: string, affirmed: boolean): boolean {
    return this.alerts.some((alert) => phrasePattern(text, affirmed).test(alert.normalize('NFC')));
  }

  /** Numbers are left out: order 17 and order 18 are one screen. */
  async screen(): Promise<string> {
    const heading = await this.page.evaluate(() => __scenario.heading()).catch(unlessNavigating(''));
    const { pathname, hash } = new URL(this.page.url());
    const path = pathname.replace(new URL(this.plan.scope).pathname, '/').replace(/index\.html$/, '');
    return `${path}${hash.replace(/\?.*|^#$/, '')} ${heading.slice(0, 80)}`.replace(/\d+/g, '#').trim();
  }

  /** A dialog that no step answers is dismissed: the scenario agrees to nothing unasked. */
  private answer(dialog: Dialog): Promise<void> {
    if (dialog.type() === 'beforeunload') return dialog.accept();
    this.alerts.push(dialog.message());
    const answer = this.answers.shift();
    if (answer) this.answered.add(answer);
    return answer?.accept ? dialog.accept(answer.text) : dialog.dismiss();
  }
}

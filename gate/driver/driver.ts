// Acts on the page, one step at a time, and writes down what it observed. It neither chooses nor judges.
import { auditAccessibility } from './accessibility.js';
import { releaseCoverage, type CodeRun } from './code-coverage.js';
import { openTab, setScreen, type Tab, type TabOptions } from './tab.js';
import { PageHung } from './watchdog.js';
import type { Action } from '../record/action.js';
import { SCREENS, type Screen, type Step, type Trail } from '../record/trail.js';
import type { View } from '../record/view.js';
import { navigate, perform, type Hands } from './perform.js';
import { settle } from './settle.js';

const NOTHING: View = {
  url: '',
  look: 0,
  content: 0,
  shown: false,
  hasOpaqueParts: false,
  controls: [],
  marks: {},
  brokenTexts: [],
  markers: [],
  fieldMarkers: [],
  failedFonts: [],
  listensForKeys: false,
  listensForScroll: false,
  listensForResize: false,
  timers: 0,
};

/** Blocks of code in one frame, past which a page gets fewer frames between two actions. */
const HEAVY_FRAME = 4000;

/** One long computation must not use up the whole budget. */
const MOST_WORK_A_STEP = 3_000_000;

type Input = (tab: Tab, step: Step) => Promise<void>;

export class Driver {
  trail: Trail = { screen: 'desktop', seed: 0, steps: [] };
  /** Actions so far. */
  actions = 0;
  /** Blocks of the page's code run so far, and how many of those a timer or a frame takes. */
  work = 0;
  workPerCallback = 0;
  /** Whether the page is really drawn. Most of the time it need not be. */
  drawing = false;
  readonly epoch: number;
  private tab?: Tab;
  private frames = 3;
  private isCounted = true;

  constructor(readonly options: TabOptions) {
    // A running app may check the date against its server's. A folder gets the same hour at every check.
    this.epoch = options.site.folder ? new Date().setHours(10, 0, 0, 0) : Date.now();
  }

  get view(): View {
    return this.trail.steps.at(-1)?.view ?? NOTHING;
  }

  /** The page hung, crashed or left the app, so only a fresh visit can follow. */
  get stranded(): boolean {
    return !this.tab || !this.view.url.startsWith(new URL(this.options.site.url).origin);
  }

  async currentTab(): Promise<Tab> {
    return (this.tab ??= await openTab(this.options));
  }

  /** Starts a new trail on a fresh page with empty storage. */
  async open(screen: Screen, seed: number, hands: Hands = {}): Promise<Step> {
    await this.clear();
    this.trail = { screen, seed, steps: [] };
    const { site, settings } = this.options;
    const ignoredSelectors = settings.ignore.flatMap(({ selector }) => selector ?? []);
    this.frames = 3;
    const step = await this.record({ kind: 'open' }, true, async (tab) => {
      await Promise.all([
        tab.probe.install({ seed, epoch: this.epoch, scope: site.scope, ignoredSelectors }),
        setScreen(tab, screen, hands.resize ?? (() => tab.page.setViewportSize(SCREENS[screen]))),
      ]);
      await (hands.navigate ? hands.navigate(site.url) : navigate(tab, site.url));
    });
    if (this.workPerCallback > HEAVY_FRAME) this.frames = 1;
    return step;
  }

  /** Counting the code that ran is the dearest part of a step. What is not `counted` is added to the next that is. */
  async act(action: Action, { hands, counted = true }: { hands?: Hands; counted?: boolean } = {}): Promise<Step> {
    return this.record(action, counted, (tab, step) => perform(tab, step, hands));
  }

  /** Adds to the last step what costs too much to measure at each. */
  async measureLegibility(): Promise<void> {
    const step = this.trail.steps.at(-1);
    if (step) step.legibility = await this.unlessHung((tab) => tab.probe.call('legibility'));
  }

  async auditAccessibility(): Promise<void> {
    const step = this.trail.steps.at(-1);
    if (step && !this.stranded) step.accessibility = await this.unlessHung(auditAccessibility);
  }

  async screenshot(): Promise<Buffer | undefined> {
    const shot = await this.unlessHung(async (tab) => {
      await tab.probe.call('dim', false);
      return tab.cdp.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true });
    });
    return shot && Buffer.from(shot.data, 'base64');
  }

  async close(): Promise<void> {
    const { tab } = this;
    this.tab = undefined;
    await tab?.context.close();
  }

  private async record(action: Action, counted: boolean, input: Input): Promise<Step> {
    const tab = await this.currentTab();
    const documents = tab.loading.documents;
    const step: Step = { ...emptyStep(action), view: this.view };
    this.actions++;
    try {
      await tab.watchdog.guard(this.play(tab, step, counted, input));
    } catch (error) {
      if (!(error instanceof PageHung)) throw error;
      step.hang = error.hang;
    }
    step.loaded = tab.loading.documents !== documents;
    step.changed ||= step.loaded;
    step.notes.unshift(...tab.probe.takeNotes());
    step.errors = tab.errors.take();
    step.requests = tab.requests.take();
    this.trail.steps.push(step);
    // Closing the context ends its process, which is the only way out of a loop or a heap that has run away.
    if (step.hang || step.notes.some((note) => note.kind === 'flood' && note.what === 'memory')) await this.close();
    return step;
  }

  private async play(tab: Tab, step: Step, counted: boolean, input: Input): Promise<void> {
    const { action } = step;
    const { documents } = tab.loading;
    const isClick = counted && action.kind === 'click';
    if (isClick && !this.isCounted) await this.count(tab, step);
    await input(tab, step).catch((error: unknown) => {
      // An action that sends the page on cuts itself short.
      if (action.kind === 'open' || (!tab.loading.underWay && tab.loading.documents === documents)) throw error;
    });
    if (!step.done) return;

    // What a click ran must be told apart from what the page's timers run, if it has any.
    const [direct, { view, callbacks, ...observed }] = await Promise.all([
      isClick && step.view.timers !== 0 ? this.count(tab, step) : undefined,
      settle(tab, { wait: action.kind === 'wait' ? action : undefined, frames: this.frames, dim: !this.drawing }),
    ]);
    Object.assign(step, observed, { view: { ...view, controls: view.controls ?? step.view.controls } });
    const wasCounted = this.isCounted;
    this.isCounted = false;
    if (!counted) return;
    const later = await this.count(tab, step);
    if (action.kind === 'open' || (callbacks > 0 && wasCounted))
      this.workPerCallback = callbacks && later.work / callbacks;
    if (action.kind !== 'open' && action.kind !== 'wait') step.ran = (direct ?? later).functions;
  }

  private async count(tab: Tab, step: Step): Promise<CodeRun> {
    const run = await tab.takeCode();
    this.isCounted = true;
    this.work += Math.min(run.work, MOST_WORK_A_STEP);
    step.newCode += run.fresh;
    return run;
  }

  /** Leaves nothing of the last visit: no storage, no cookies, no late error. */
  private async clear(): Promise<void> {
    if (this.trail.steps.length === 0) return;
    if (this.stranded) return this.close();
    await this.unlessHung(async (tab) => {
      await Promise.all([tab.probe.call('leave'), this.options.code.isCounting && releaseCoverage(tab.cdp)]);
      const { origin } = new URL(this.options.site.url);
      await tab.cdp.send('Storage.clearDataForOrigin', {
        origin,
        storageTypes: 'cookies,indexeddb,cache_storage,file_systems',
      });
      for (const log of [tab.errors, tab.requests]) log.take();
    });
  }

  async unlessHung<Value>(work: (tab: Tab) => Promise<Value>): Promise<Value | undefined> {
    if (!this.tab) return undefined;
    try {
      return await this.tab.watchdog.guard(work(this.tab));
    } catch (error) {
      if (!(error instanceof PageHung)) throw error;
      await this.close();
      return undefined;
    }
  }
}

function emptyStep(action: Action): Omit<Step, 'view'> {
  const nothing = { texts: [], notes: [], errors: [], requests: [], newCode: 0, elapsedMs: 0 };
  return { action, done: true, changed: false, loaded: false, ...nothing };
}

// Acts on the page, one step at a time, and writes down what it observed. It neither chooses nor judges.
import { auditAccessibility } from '../browser/accessibility.js';
import { releaseCoverage } from '../browser/code-coverage.js';
import { actOnControl, actOnPage, type Grip } from '../browser/input.js';
import { openTab, setScreen, type Tab, type TabOptions } from '../browser/tab.js';
import { PageHung } from '../browser/watchdog.js';
import { targetOf, type Action } from '../record/action.js';
import { SCREENS, type Screen, type Step, type Trail } from '../record/trail.js';
import type { Control, Observation, Target, View } from '../record/view.js';
import { settle } from './settle.js';

const NOTHING: View = {
  url: '',
  look: 0,
  shown: false,
  hasCanvas: false,
  controls: [],
  brokenTexts: [],
  markers: [],
  fieldMarkers: [],
  failedFonts: [],
  listensForKeys: false,
  listensForScroll: false,
  listensForResize: false,
  timers: 0,
};

/** Other ways to do the few things that Playwright MCP does in the four steps. */
export interface Hands {
  navigate?(url: string): Promise<void>;
  resize?(screen: Screen): Promise<void>;
  click?(grip: Grip): Promise<void>;
}

export class Visitor {
  trail: Trail = { screen: 'desktop', seed: 0, steps: [] };
  /** Actions so far. */
  actions = 0;
  /** Blocks of the page's code run so far, and how many of those a timer or a frame takes. */
  work = 0;
  workPerCallback = 0;
  /** Whether the page is really drawn. Most of the time it need not be. */
  drawing = false;
  private tab?: Tab;
  readonly epoch: number;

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
    return this.record({ kind: 'open' }, async (tab) => {
      await Promise.all([
        tab.probe.install({ seed, epoch: this.epoch, scope: site.scope, ignoredSelectors }),
        setScreen(tab, screen, hands.resize?.bind(hands) ?? (() => tab.page.setViewportSize(SCREENS[screen]))),
      ]);
      await (hands.navigate ?? ((url) => navigate(tab, url)))(site.url);
      return {};
    });
  }

  async act(action: Action, hands: Hands = {}): Promise<Step> {
    return this.record(action, async (tab) => {
      const target = targetOf(action);
      if (target) return this.actOn(tab, action, target, hands);
      await tab.probe.call('begin');
      if (action.kind === 'reload') await reload(tab);
      else await actOnPage(tab, action);
      return {};
    });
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

  private async actOn(tab: Tab, action: Action, target: Target, hands: Hands): Promise<Partial<Step>> {
    const { controls } = this.view;
    const index = indexOf(target, controls);
    const onto = action.kind === 'carry' ? indexOf(action.onto, controls) : undefined;
    const control = controls[index];
    if (!control || control.disabled || onto === -1) return { done: false };
    const spot = action.kind === 'click' ? action.at : action.kind === 'drag' ? action.from : undefined;
    const aim = await tab.probe.call('aim', index, spot, action.kind === 'click' ? action.answer : undefined);
    // A veiled field could still be filled by script, but not by a user.
    if (!aim || (aim.veil && action.kind !== 'click')) return { done: false, control };

    const grip = { index, onto, aim, byTouch: aim.hearsTouch && this.trail.screen === 'phone' };
    const destination =
      hands.click && !aim.veil ? void (await hands.click(grip)) : await actOnControl(tab, action, grip);
    return { control, element: aim.element, veil: aim.veil, touched: grip.byTouch, destination };
  }

  private async record(action: Action, perform: (tab: Tab) => Promise<Partial<Step>>): Promise<Step> {
    const tab = await this.currentTab();
    const documents = tab.loading.documents;
    const step: Step = { ...emptyStep(action), view: this.view };
    this.actions++;
    try {
      await tab.watchdog.guard(this.play(tab, step, perform));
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

  private async play(tab: Tab, step: Step, perform: (tab: Tab) => Promise<Partial<Step>>): Promise<void> {
    const { action } = step;
    // Known beforehand, in case the action hangs.
    step.element = 'target' in action && action.target ? { ...action.target, path: [], within: [] } : undefined;
    const documents = tab.loading.documents;
    const left = (error: unknown): Partial<Step> => {
      if (action.kind === 'open' || (!tab.loading.underWay && tab.loading.documents === documents)) throw error;
      return {};
    };
    Object.assign(step, await perform(tab).catch(left));
    if (!step.done) return;

    // What a click ran is told apart from what the page's timers run only if there are any.
    const [direct, observation] = await Promise.all([
      action.kind === 'click' && step.view.timers !== 0 ? tab.takeCode() : undefined,
      settle(tab, { wait: action.kind === 'wait' ? action : undefined, dim: !this.drawing }),
    ]);
    const later = await tab.takeCode();
    this.work += (direct?.work ?? 0) + later.work;
    if (observation.callbacks > 0) this.workPerCallback = later.work / observation.callbacks;
    Object.assign(step, this.summarise(observation), { newCode: (direct?.fresh ?? 0) + later.fresh });
    if (action.kind === 'click' && !observation.changed) step.ran = (direct ?? later).functions;
  }

  private summarise({ view, changed, texts, notes, elapsedMs }: Observation): Partial<Step> {
    return { view: { ...view, controls: view.controls ?? this.view.controls }, changed, texts, notes, elapsedMs };
  }

  /** Leaves nothing of the last visit: no storage, no cookies, no late error. */
  private async clear(): Promise<void> {
    if (this.trail.steps.length === 0) return;
    if (this.stranded) return this.close();
    await this.unlessHung(async (tab) => {
      await Promise.all([tab.probe.call('leave'), releaseCoverage(tab.cdp)]);
      const { origin } = new URL(this.options.site.url);
      await tab.cdp.send('Storage.clearDataForOrigin', {
        origin,
        storageTypes: 'cookies,indexeddb,cache_storage,file_systems',
      });
      for (const log of [tab.errors, tab.requests]) log.take();
    });
  }

  private async unlessHung<Value>(work: (tab: Tab) => Promise<Value>): Promise<Value | undefined> {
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
  const nothing = { texts: [], notes: [], errors: [], requests: [], ran: [], newCode: 0, elapsedMs: 0 };
  return { action, done: true, changed: false, loaded: false, ...nothing };
}

/** The same control, or else the one that has taken its place. */
function indexOf({ key, family, place }: Target, controls: readonly Control[]): number {
  const tests = [
    (control: Control) => control.key === key && control.place === place,
    (control: Control) => control.key === key,
    (control: Control) => control.family === family && control.place === place,
  ];
  return tests.map((test) => controls.findIndex(test)).find((index) => index >= 0) ?? -1;
}

async function navigate(tab: Tab, url: string): Promise<void> {
  // Going to the same address with a fragment would only scroll.
  if (url.includes('#')) await tab.page.goto('about:blank');
  tab.loading.expect();
  await tab.cdp.send('Page.navigate', { url });
}

async function reload(tab: Tab): Promise<void> {
  tab.loading.expect();
  await tab.cdp.send('Page.reload');
}

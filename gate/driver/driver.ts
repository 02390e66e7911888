// Acts on the page, one step at a time, and writes down what it observed. It neither chooses nor judges.
import { targetOf, type Action } from '../record/action.js';
import { displayAt, type Display } from '../record/display.js';
import { hash } from '../record/text.js';
import { SCREENS, type Screen, type Step, type Trail } from '../record/trail.js';
import type { Cue } from '../record/protocol.js';
import type { View } from '../record/view.js';
import { morningIn, type Zone } from '../record/zones.js';
import type { Session } from '../session/session.js';
import { auditAccessibility } from './accessibility.js';
import { Deadline } from './deadline.js';
import { parkMouse } from './input.js';
import { navigate, perform, type Hands } from './perform.js';
import { withSabotage } from './sabotage.js';
import { screenshotOf } from './screenshot.js';
import { StepWatcher, type Attention, type Input } from './step-watcher.js';
import { openTab, setDisplay, setScreen, setZone, type Tab, type TabOptions } from './tab.js';
import { PageHung } from './watchdog.js';

const NOTHING: View = {
  ...{ url: '', texts: [], values: [], drawing: 0, look: 0, timers: 0 },
  ...{ controls: [], kinds: [], marks: {}, brokenTexts: [], failedFonts: [] },
  ...{ shown: false, hasPopup: false, hasOpaqueParts: false, takesFiles: false },
  ...{ listensForKeys: false, listensForScroll: false, listensForResize: false },
};

export interface DriverOptions extends TabOptions {
  /** Keeps the pages logged in. */
  session?: Session;
  /** Puts the server's data back. */
  reset?: () => Promise<void>;
}

interface Manner {
  attention?: Attention;
  hands?: Hands;
  zone?: Zone;
  display?: Display;
}

export class Driver {
  trail: Trail = { screen: 'desktop', seed: 0, steps: [] };
  /** Actions so far. */
  actions = 0;
  /** Whether the page is really drawn. Most of the time it need not be. */
  drawing = false;
  /** The session was `ended` by the last step, or was `lost` in the course of it. */
  sessionEnd?: 'ended' | 'lost';
  readonly epoch: number;
  readonly deadline: Deadline;
  readonly watcher: StepWatcher;
  private tab?: Tab;
  /** Families of controls whose click has changed only markup. They are watched for a change of style. */
  private readonly restyling = new Set<string | undefined>();
  private hasSoughtHoverHosts = false;

  constructor(
    readonly options: DriverOptions,
    deadline?: Deadline,
    epoch?: number,
  ) {
    // A running app may check the date against its server's. A folder gets the same hour at every check.
    this.epoch = epoch ?? (options.site.folder ? new Date().setHours(10, 0, 0, 0) : Date.now());
    this.deadline = deadline ?? new Deadline(Infinity);
    this.watcher = new StepWatcher(options.code);
  }

  /** Another driver for the same check, which will open a tab of its own. */
  fork(): Driver {
    const other = new Driver(this.options, this.deadline, this.epoch);
    other.watcher.keepPaceWith(this.watcher);
    other.hasSoughtHoverHosts = true;
    for (const family of this.restyling) other.restyling.add(family);
    return other;
  }

  get view(): View {
    return this.trail.steps.at(-1)?.view ?? NOTHING;
  }

  /** The page hung, crashed, left the app or was logged out, so only a fresh visit can follow. */
  get stranded(): boolean {
    const { origin } = new URL(this.options.site.url);
    return !this.tab || this.sessionEnd !== undefined || !this.view.url.startsWith(origin);
  }

  async currentTab(): Promise<Tab> {
    return (this.tab ??= await openTab(this.options));
  }

  /** Starts a new trail on a fresh page, whose storage holds nothing but the login. */
  async open(screen: Screen, seed: number, manner: Manner = {}): Promise<Step> {
    const { session } = this.options;
    let step = await this.visit(screen, seed, manner);
    // MCP's hands hold a tab that may be closed by now.
    while (await session?.isRenewedAfter(step)) step = await this.visit(screen, seed, { ...manner, hands: undefined });
    return step;
  }

  private async visit(screen: Screen, seed: number, manner: Manner): Promise<Step> {
    const { hands = {}, attention = 'close', zone, display } = manner;
    await this.clear();
    await resetIfWritten(this.options);
    const { site, settings, code, writes, session } = this.options;
    if (session) await this.logIn(session);
    this.trail = { screen, seed, steps: [], ...(writes.sinceReset > 0 && { earlierWrites: writes.sinceReset }) };
    const ignoredSelectors = settings.ignore.flatMap(({ selector }) => selector ?? []);
    const epoch = zone ? morningIn(zone, this.epoch) : this.epoch;
    const step = await this.record(
      { kind: 'open', ...(zone && { zone }), ...(display && { display }) },
      attention,
      async (tab) => {
        await Promise.all([
          // The debugger also tells where a page hangs.
          tab.codeWatch.prepare(!code.isCostly || attention === 'traced' || !code.isCounting),
          tab.probe.install({ seed, epoch, scope: site.scope, ignoredSelectors, restraint: tab.guard?.restraint }),
          setZone(tab, zone),
          setScreen(tab, screen, hands.resize ?? (() => tab.page.setViewportSize(SCREENS[screen]))),
        ]);
        await setDisplay(tab, display ?? displayAt(SCREENS[screen].width), true);
        await (hands.navigate ? hands.navigate(site.url) : navigate(tab, site.url));
      },
    );
    this.watcher.settlePace();
    if (screen === 'desktop' && !this.hasSoughtHoverHosts && !this.stranded) {
      this.hasSoughtHoverHosts = true;
      step.hoverHosts = await this.unlessHung((tab) => tab.probe.call('hoverHosts'));
    }
    return step;
  }

  async act(action: Action, { hands, attention = 'close' }: Manner = {}): Promise<Step> {
    const { view, options } = this;
    if (options.session?.forbids(action)) return this.addUntaken(action, view);
    const { key, family } = targetOf(action) ?? {};
    const isUnheard = this.view.controls.some((control) => control.key === key && /none|ambient/.test(control.wiring));
    const isInDoubt = action.kind === 'click' && (isUnheard || this.restyling.has(family));
    const isClose = attention === 'compared' || attention === 'traced' || isInDoubt;
    const cue: Cue = { dice: this.diceFor(action), isClose, isDry: action.dry, sabotage: action.sabotage };
    if (action.kind === 'click') cue.answer = action.answer;
    const step = await withSabotage(await this.currentTab(), action.sabotage, () =>
      this.record(action, attention, (tab, begun) => perform(tab, begun, cue, hands, attention === 'traced')),
    );
    if (step.response === 'unseen') this.restyling.add(family);
    if (step.dice !== undefined) step.dice = cue.dice;
    this.sessionEnd = this.tab && (await options.session?.endingIn(this.tab, step, view));
    if (this.sessionEnd !== 'lost') return step;
    // What the page did without its session says nothing about the action.
    this.trail.steps.pop();
    return this.addUntaken(action, view);
  }

  /** Adds to the last step what costs too much to measure at each. */
  async measureLegibility(): Promise<void> {
    const step = this.trail.steps.at(-1);
    if (step) step.legibility = await this.unlessHung((tab) => tab.probe.call('legibility'));
  }

  async surveyParts(): Promise<void> {
    const step = this.trail.steps.at(-1);
    if (step && !this.stranded) step.parts = await this.unlessHung((tab) => tab.probe.call('parts'));
  }

  async auditAccessibility(): Promise<void> {
    const step = this.trail.steps.at(-1);
    if (step && !this.stranded) step.accessibility = await this.unlessHung(auditAccessibility);
  }

  async screenshot(): Promise<Buffer | undefined> {
    return this.unlessHung(async (tab) => {
      await tab.probe.call('dim', false);
      return this.withoutSecrets(tab, () => screenshotOf(tab));
    });
  }

  /** Every picture that is kept is taken through this. */
  withoutSecrets<Picture>(tab: Tab, take: () => Promise<Picture>): Promise<Picture> {
    return this.options.session?.picture(tab, take) ?? take();
  }

  async close(): Promise<void> {
    const { tab } = this;
    this.tab = undefined;
    if (tab) await this.options.session?.leave(tab);
    await tab?.context.close();
  }

  async unlessHung<Value>(work: (tab: Tab) => Promise<Value>): Promise<Value | undefined> {
    if (!this.tab) return undefined;
    try {
      return await this.deadline.race(this.tab.watchdog.guard(work(this.tab)));
    } catch (error) {
      if (!(error instanceof PageHung)) throw error;
      await this.close();
      return undefined;
    }
  }

  private addUntaken(action: Action, view: View): Step {
    const step = { ...emptyStep(action), done: false, view };
    this.trail.steps.push(step);
    return step;
  }

  private async logIn(session: Session): Promise<void> {
    const tab = await this.currentTab();
    await session.enter(tab);
    for (const log of [tab.errors, tab.requests]) log.take();
    this.sessionEnd = undefined;
  }

  /** The same for the nth use of one control, whatever else was done before it. */
  private diceFor(action: Action): number {
    const nameOf = (one: Action): string => `${one.kind} ${targetOf(one)?.name ?? ''} ${'key' in one ? one.key : ''}`;
    const name = nameOf(action);
    const uses = this.trail.steps.filter((step) => nameOf(step.action) === name).length;
    return hash(`${uses} ${name} ${this.trail.seed}`);
  }

  private async record(action: Action, attention: Attention, input: Input): Promise<Step> {
    const tab = await this.currentTab();
    const documents = tab.loading.documents;
    const step: Step = { ...emptyStep(action), view: this.view };
    const manner = { attention, seed: this.trail.seed, drawing: this.drawing };
    try {
      await this.deadline.race(tab.watchdog.guard(this.watcher.watch(tab, step, input, manner)));
    } catch (error) {
      if (!(error instanceof PageHung)) throw error;
      step.hang = error.hang;
    }
    if (step.done) this.actions++;
    step.loaded = tab.loading.documents !== documents;
    step.changed ||= step.loaded;
    step.notes.unshift(...tab.probe.takeNotes());
    step.errors = tab.errors.take();
    step.requests = tab.requests.take();
    tab.guard?.endStep(step);
    await this.options.session?.absorb(tab, step);
    this.trail.steps.push(step);
    // Closing the context ends its process, which is the only way out of a loop or a heap that has run away.
    if (step.hang || step.notes.some((note) => note.kind === 'flood' && note.what === 'memory')) await this.close();
    return step;
  }

  /** Leaves nothing of the last visit: no storage, no cookies, no late error. */
  private async clear(): Promise<void> {
    if (this.trail.steps.length === 0) return;
    if (this.stranded) return this.close();
    const { site, session } = this.options;
    await this.unlessHung(async (tab) => {
      const storageTypes = 'cookies,indexeddb,cache_storage,file_systems';
      // Or the next visit would begin with a hover wherever this one ended.
      await Promise.all([tab.probe.call('leave'), parkMouse(tab), this.watcher.dropCount(tab)]);
      await session?.leave(tab);
      await tab.cdp.send('Storage.clearDataForOrigin', { origin: new URL(site.url).origin, storageTypes });
      for (const log of [tab.errors, tab.requests]) log.take();
    });
  }
}

/** A write that was held back, or answered in the browser, does not count: the server never had it. */
export async function resetIfWritten({ reset, writes, session }: DriverOptions): Promise<void> {
  if (!reset || writes.sinceReset === 0) return;
  writes.sinceReset = 0;
  await reset();
  if (session) session.mayHaveEnded = true;
}

function emptyStep(action: Action): Omit<Step, 'view'> {
  const nothing = { texts: [], notes: [], errors: [], requests: [], newCode: 0, elapsedMs: 0, stretches: 0 };
  return { action, done: true, changed: false, response: 'none', loaded: false, ...nothing };
}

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
import type { CodeRun } from './code-coverage.js';
import { Deadline } from './deadline.js';
import { parkMouse } from './input.js';
import { navigate, perform, type Hands } from './perform.js';
import { withSabotage } from './sabotage.js';
import { screenshotOf } from './screenshot.js';
import { settle } from './settle.js';
import { openTab, setDisplay, setScreen, setZone, type Tab, type TabOptions } from './tab.js';
import { PageHung } from './watchdog.js';

const NOTHING: View = {
  ...{ url: '', texts: [], values: [], drawing: 0, look: 0, timers: 0 },
  ...{ controls: [], kinds: [], marks: {}, brokenTexts: [], failedFonts: [] },
  ...{ shown: false, hasPopup: false, hasOpaqueParts: false, takesFiles: false },
  ...{ listensForKeys: false, listensForScroll: false, listensForResize: false },
};

/** Blocks of code in one frame, past which a page gets fewer frames between two actions. */
const HEAVY_FRAME = 4000;
/** One long computation must not use up the whole budget. */
const MOST_WORK_A_STEP = 3_000_000;

/**
 * How much is observed of a step, from the cheapest to the dearest.
 * - `passing`: it is only on the way somewhere.
 * - `close`: which code ran, where that is cheap to know.
 * - `compared`: all that is needed to hold it against the same step of another run.
 * - `traced`: that, and which code ran, whatever it costs.
 */
export type Attention = 'passing' | 'close' | 'compared' | 'traced';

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
  /** Blocks of the page's code run so far, and how many of those a timer or a frame takes. */
  work = 0;
  workPerCallback = 0;
  /** Whether the page is really drawn. Most of the time it need not be. */
  drawing = false;
  /** The session was `ended` by the last step, or was `lost` in the course of it. */
  sessionEnd?: 'ended' | 'lost';
  readonly epoch: number;
  readonly deadline: Deadline;
  private tab?: Tab;
  /** Families of controls whose click has changed only markup. They are watched for a change of style. */
  private readonly restyling = new Set<string | undefined>();
  private frames = 3;
  private isCounted = true;
  private hasSoughtHoverHosts = false;

  constructor(
    readonly options: DriverOptions,
    deadline?: Deadline,
    epoch?: number,
  ) {
    // A running app may check the date against its server's. A folder gets the same hour at every check.
    this.epoch = epoch ?? (options.site.folder ? new Date().setHours(10, 0, 0, 0) : Date.now());
    this.deadline = deadline ?? new Deadline(Infinity);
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
    const isFirst = this.trail.steps.length === 0;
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
    // Settled once, so that every replay has the same pace.
    if (isFirst && !code.isCostly && this.workPerCallback > HEAVY_FRAME) this.frames = 1;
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

  private async record(
    action: Action,
    attention: Attention,
    input: (tab: Tab, step: Step) => Promise<void>,
  ): Promise<Step> {
    const tab = await this.currentTab();
    const documents = tab.loading.documents;
    const step: Step = { ...emptyStep(action), view: this.view };
    try {
      await this.deadline.race(tab.watchdog.guard(this.play(tab, step, attention, input)));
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

  private async play(
    tab: Tab,
    step: Step,
    attention: Attention,
    input: (tab: Tab, step: Step) => Promise<void>,
  ): Promise<void> {
    const { action } = step;
    const { documents } = tab.loading;
    const isTraced = attention === 'traced';
    // What is not counted is added to the next step that is.
    const counts = isTraced || (attention === 'close' && !this.options.code.isCostly);
    const isUse = counts && action.kind !== 'open' && (action.kind === 'click' || action.kind === 'wait' || isTraced);
    // What runs as the mouse leaves the last control is not this one's code.
    if (isTraced && action.kind === 'click') await parkMouse(tab);
    if (isUse && (isTraced || !this.isCounted)) await this.count(tab, step);
    await input(tab, step).catch((error: unknown) => {
      // An action that sends the page on cuts itself short.
      if (action.kind === 'open' || (!tab.loading.underWay && tab.loading.documents === documents)) throw error;
    });
    if (!step.done) return;

    // What a click ran must be told apart from what the page's timers run, if it has any.
    const [direct, { view, callbacks, usedDice, ...observed }] = await Promise.all([
      counts && action.kind === 'click' && step.view.timers !== 0 ? this.count(tab, step) : undefined,
      settle(tab, {
        wait: action.kind === 'wait' ? action : undefined,
        stretches: action.stretches,
        frames: this.frames,
        dim: !this.drawing,
        isCompared: isTraced || attention === 'compared',
      }),
    ]);
    const { controls = step.view.controls, texts = step.view.texts, values = step.view.values } = view;
    const { kinds = step.view.kinds } = view;
    Object.assign(
      step,
      observed,
      { view: { ...view, controls, texts, values, kinds } },
      usedDice && { dice: this.trail.seed },
    );
    const wasCounted = this.isCounted;
    this.isCounted = false;
    if (!counts) return;
    const later = await this.count(tab, step);
    if (action.kind === 'open' || (callbacks > 0 && wasCounted))
      this.workPerCallback = callbacks && later.work / callbacks;
    if (isTraced || (action.kind !== 'open' && action.kind !== 'wait')) step.ran = (direct ?? later).functions;
    if (isTraced && direct) step.ranLater = later.functions;
  }

  private async count(tab: Tab, step: Step): Promise<CodeRun> {
    const run = await tab.codeWatch.take();
    this.isCounted = true;
    // A framework's rendering is no reason to explore an app less.
    if (this.options.code.isCostly) return run;
    this.work += Math.min(run.work, MOST_WORK_A_STEP);
    step.newCode += run.fresh;
    return run;
  }

  /** Leaves nothing of the last visit: no storage, no cookies, no late error. */
  private async clear(): Promise<void> {
    if (this.trail.steps.length === 0) return;
    if (this.stranded) return this.close();
    const { site, session } = this.options;
    await this.unlessHung(async (tab) => {
      const storageTypes = 'cookies,indexeddb,cache_storage,file_systems';
      // Or the next visit would begin with a hover wherever this one ended.
      await Promise.all([tab.probe.call('leave'), parkMouse(tab), !this.isCounted && tab.codeWatch.take()]);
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

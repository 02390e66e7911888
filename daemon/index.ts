import { once } from 'node:events';
import { schedule, type Logger, type ScheduledTask } from 'node-cron';
import { deliver } from '../alerts/deliver.js';
import { readOutbox } from '../alerts/outbox.js';
import { wallTime } from '../config/calendar.js';
import { slotsOf } from '../config/cron.js';
import { messageOf, textOf } from '../config/errors.js';
import { timeZoneOf } from '../config/settings.js';
import { requireSettingsFile, salvageWorkspace, type WholeWorkspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { joined, type Text } from '../language/text.js';
import { textIn } from '../language/translations.js';
import type { Emit } from '../store/events.js';
import { claimSlot, findDueSlot } from '../store/slots.js';
import { openRunIds } from '../store/unfinished.js';
import { closeCutOffRuns } from '../wrapper/cut-off.js';
import { NeverStarted, wrapRun } from '../wrapper/index.js';
import { takeRunLock } from '../wrapper/run-lock.js';
import { launchRun } from './launch.js';

/** node-cron drops a slot that passes during sleep, a restart or a clock change. So the daemon also looks this often. */
const TICK = '*/5 * * * * *';
const TRIES_IN_STRICT_ORDER = 4;
const MAX_OUTBOX_PAUSE_MS = 5 * 60_000;
/** A tick that is missed is made up for by the next. */
const QUIET: Logger = { info() {}, warn() {}, debug() {}, error: (error) => console.error(messageOf(error)) };

export class Daemon {
  private ticking: Promise<void> | undefined;
  private alarm: { task: ScheduledTask; key: string } | undefined;
  /** Also kept here, for when the disk will not take it. */
  private lastSlot: string | undefined;
  private outbox = { failures: 0, nextTryAt: 0 };
  private lastComplaint = '';

  constructor(
    private workspace: WholeWorkspace,
    private readonly runFlags: string[],
    private readonly emit: Emit,
    private readonly stop: AbortSignal,
  ) {}

  async run(): Promise<void> {
    const ticker = schedule(TICK, () => this.wake(), { logger: QUIET, timezone: 'UTC' });
    this.wake();
    if (!this.stop.aborted) await once(this.stop, 'abort');
    await ticker.destroy();
    await this.ticking;
    await this.alarm?.task.destroy();
  }

  private wake(): void {
    if (this.stop.aborted) return;
    this.ticking ??= this.tick()
      .catch((error: unknown) => this.complain(textOf(error)))
      .finally(() => (this.ticking = undefined));
  }

  private async tick(): Promise<void> {
    const fault = await this.reload();
    const slot = this.claimDueSlot();
    if (slot) await this.runSlot(slot, fault);
    await this.closeAbandonedRuns().catch((error: unknown) => this.complain(textOf(error)));
    await this.sendOutbox();
  }

  /** While the settings are broken or gone, the last good schedule stays, and each of its slots raises tier 3. */
  private async reload(): Promise<unknown> {
    const { workspace, fault } = salvageWorkspace(this.workspace.root);
    try {
      if (fault) throw fault;
      requireSettingsFile(workspace);
    } catch (error) {
      this.complain(textOf(error));
      return error;
    }
    this.workspace = workspace;
    const [{ cron }, timezone] = [workspace.settings.schedule, timeZoneOf(workspace.settings)];
    if (this.alarm?.key === cron + timezone) return undefined;
    await this.alarm?.task.destroy();
    this.alarm = { key: cron + timezone, task: schedule(cron, () => this.wake(), { logger: QUIET, timezone }) };
    const next = slotsOf(cron).firstAfter(wallTime(new Date(), timezone))?.replace('T', ' ');
    this.emit({ type: 'note', text: say.cycle.daemonStarted(cron, timezone, workspace.root, next) });
    return undefined;
  }

  private claimDueSlot(): string | undefined {
    const { settings } = this.workspace;
    const latest = slotsOf(settings.schedule.cron).latestUntil(wallTime(new Date(), timeZoneOf(settings)));
    if (latest === this.lastSlot || this.stop.aborted) return undefined;
    this.lastSlot = latest;
    try {
      const slot = findDueSlot(this.workspace);
      if (slot) claimSlot(this.workspace, slot);
      return slot;
    } catch (error) {
      // The run is started all the same. It meets the same fault, and announces it.
      this.complain(textOf(error));
      return latest;
    }
  }

  private async runSlot(slot: string, settingsFault: unknown): Promise<void> {
    this.emit({ type: 'note', text: say.cycle.runningSlot(slot.replace('T', ' ')) });
    const { workspace, emit: listener, stop: interrupted } = this;
    if (settingsFault) return void (await wrapRun({ workspace, fault: settingsFault, listener, interrupted }));
    const { exit, hasStarted } = await launchRun(workspace.root, this.runFlags, this.stop);
    if (hasStarted) return;
    const fault = new NeverStarted(exit, say.cycle.daemonCannotStart);
    await wrapRun({ workspace, fault, listener, interrupted });
  }

  /** After a power loss, the news need not wait for the next slot. */
  private async closeAbandonedRuns(): Promise<void> {
    if (openRunIds(this.workspace).length === 0) return;
    const lock = await takeRunLock(this.workspace, 'daemon');
    if (lock) await closeCutOffRuns(this.workspace, this.emit, lock.evicted).finally(lock.release);
  }

  private async sendOutbox(): Promise<void> {
    if (
      this.stop.aborted ||
      performance.now() < this.outbox.nextTryAt ||
      readOutbox(this.workspace).alerts.length === 0
    )
      return;
    const canWait = this.outbox.failures < TRIES_IN_STRICT_ORDER;
    const { unsent, retryAfterMs = 0 } = await deliver(this.workspace, { retryMs: 0, emit: this.emit, canWait });
    const failures = unsent.length > 0 ? this.outbox.failures + 1 : 0;
    const pauseMs = failures && Math.max(retryAfterMs, Math.min(1000 * 2 ** failures, MAX_OUTBOX_PAUSE_MS));
    this.outbox = { failures, nextTryAt: performance.now() + pauseMs };
    if (unsent[0]?.problem) this.complain(joined([say.cycle.undelivered(unsent.length), textIn(unsent[0], 'problem')]));
  }

  /** Once, and not with every tick. */
  private complain(text: Text): void {
    if (text.en !== this.lastComplaint) this.emit({ type: 'warning', text });
    this.lastComplaint = text.en;
  }
}

// An app that a command starts. It runs from the first use by one of its targets until the last of them is done.
import { setTimeout as sleep } from 'node:timers/promises';
import { stoppedError, UserError } from '../config/errors.js';
import type { GateSettings } from '../config/gate-settings.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { joined, type Text } from '../language/text.js';
import { endFamily, startTied } from './family.js';
import { areLocalPortsOpen, isAnswer, statusOf, withoutLogin } from './reach.js';
import { ShellProcess, type Command } from './shell.js';

const START_SECONDS = 120;
/** For a command that has ended well, and may have left the app to a service manager. */
const SECONDS_AFTER_EXIT = 30;
/** An API often comes up a little after its page. One that stays down is for the check to report. */
const API_MS = 10_000;
const POLL_MS = 100;
const STALE_MS = 3000;

export interface Guest {
  address: string;
  settings: Pick<GateSettings, 'startSeconds' | 'allowHosts'>;
}

export interface UseOptions {
  stop?: AbortSignal;
  onProgress?: (text: Text) => void;
}

interface Running {
  shell: ShellProcess;
  untie: () => void;
}

export class StartedApp {
  private readonly awaited = new Set<Guest>();
  private users = 0;
  private running?: Promise<Running>;
  private ending?: Promise<void>;

  constructor(
    private readonly command: Command,
    private readonly workspace: Workspace<'agent' | 'tasks'>,
  ) {}

  /** Once started, the app is kept running for this target. */
  expect(guest: Guest): void {
    this.awaited.add(guest);
  }

  async use<Value>(guest: Guest, how: UseOptions, work: () => Promise<Value>): Promise<Value> {
    const { signal, forget } = untilTerminated();
    const { stop = signal, onProgress } = how;
    this.users++;
    try {
      requireNotStopped(stop);
      onProgress?.(say.targets.starting);
      const { shell } = await (this.running ??= this.start([guest, ...this.awaited]));
      await untilUp(shell, guest, stop);
      // Whatever was made of an app that died under it says less than the app's own last words.
      return await work().finally(() => requireAlive(shell, say.targets.duringCheck));
    } finally {
      forget();
      this.awaited.delete(guest);
      if (--this.users === 0 && (this.awaited.size === 0 || stop?.aborted)) await this.end();
    }
  }

  private async start(guests: Guest[]): Promise<Running> {
    await this.ending;
    for (const address of new Set(guests.map((guest) => guest.address))) {
      if (!isAnswer(await statusOf(address, AbortSignal.timeout(STALE_MS)))) continue;
      throw new UserError(say.targets.answersAlready(withoutLogin(address)), say.targets.stopServer);
    }
    // Its stdin stays open, since many dev servers end with that.
    const { started: shell, untie } = startTied(
      (family) => new ShellProcess(this.command, this.workspace, { hasOwnGroup: true, family }),
    );
    shell.release();
    return { shell, untie };
  }

  private end(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    return (this.ending = (async () => {
      const started = await running?.catch(() => undefined);
      if (started) await endFamily(started.shell.family).finally(started.untie);
    })());
  }
}

/** Playwright takes SIGTERM for itself, and the wait for an app would go on. Without it, the signal kills as ever. */
function untilTerminated(): { signal: AbortSignal; forget: () => void } {
  const controller = new AbortController();
  const onSignal = (): void => {
    controller.abort();
    if (process.listenerCount('SIGTERM') === 0) process.kill(process.pid, 'SIGTERM');
  };
  process.once('SIGTERM', onSignal);
  return { signal: controller.signal, forget: () => process.off('SIGTERM', onSignal) };
}

async function untilUp(shell: ShellProcess, { address, settings }: Guest, stop?: AbortSignal): Promise<void> {
  const began = performance.now();
  const elapsed = () => performance.now() - began;
  let seconds = settings.startSeconds ?? START_SECONDS;
  let status: number | string = 'no answer';
  for (; elapsed() < seconds * 1000; await sleep(POLL_MS)) {
    const timeUp = AbortSignal.timeout(Math.ceil(Math.max(POLL_MS, seconds * 1000 - elapsed())));
    status = await statusOf(address, stop ? AbortSignal.any([stop, timeUp]) : timeUp);
    requireNotStopped(stop);
    await requireAlive(shell, say.targets.beforeAnswer(withoutLogin(address)));
    // A server may be up before its first build is.
    if (isAnswer(status) && status !== 404) return untilApisAreUp(shell, settings.allowHosts, stop);
    if (shell.hasEnded && !settings.startSeconds)
      seconds = Math.min(seconds, Math.ceil(elapsed() / 1000) + SECONDS_AFTER_EXIT);
  }
  const why = typeof status === 'number' ? `HTTP ${status}` : status;
  const state = shell.hasEnded ? say.targets.ended : say.targets.stillRan;
  const told = say.targets.notUp(withoutLogin(address), seconds, why, shell.name, state);
  throw new UserError(joined([told, await shell.lastWords()]), say.targets.checkStartCommand);
}

async function untilApisAreUp(shell: ShellProcess, hosts: readonly string[], stop?: AbortSignal): Promise<void> {
  const limit = performance.now() + API_MS;
  while (!stop?.aborted && !shell.failure && performance.now() < limit && !(await areLocalPortsOpen(hosts)))
    await sleep(POLL_MS);
  requireNotStopped(stop);
}

async function requireAlive(shell: ShellProcess, when: Text): Promise<void> {
  if (!shell.failure) return;
  const told = say.targets.startFailed(shell.name, shell.failure, when);
  throw new UserError(joined([told, await shell.lastWords()]), say.targets.runStartByHand);
}

export function requireNotStopped(stop: AbortSignal | undefined): void {
  if (stop?.aborted) throw stoppedError(say.targets.checkStopped);
}

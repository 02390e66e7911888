// An app that a command starts. It runs from the first use by one of its targets until the last of them is done.
import { setTimeout as sleep } from 'node:timers/promises';
import { stoppedError, UserError } from '../config/errors.js';
import type { GateSettings } from '../config/gate-settings.js';
import type { Workspace } from '../config/workspace.js';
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
    private readonly workspace: Workspace,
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
      onProgress?.({ en: 'starting the app', ko: '앱 시작 중' });
      const { shell } = await (this.running ??= this.start([guest, ...this.awaited]));
      await untilUp(shell, guest, stop);
      // Whatever was made of an app that died under it says less than the app's own last words.
      return await work().finally(() => requireAlive(shell, { en: 'during the check', ko: '검사 도중에' }));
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
      throw new UserError(
        {
          en: `${withoutLogin(address)} answers already, before the start command has run. That may be an old build.`,
          ko: `시작 명령을 실행하기도 전에 ${withoutLogin(address)} 주소가 응답합니다. 예전 빌드일 수 있습니다.`,
        },
        {
          en: 'Stop that server. To check it as it is, leave out --start or the "start" setting.',
          ko: '그 서버를 멈추세요. 그대로 검사하려면 --start나 "start" 설정을 빼세요.',
        },
      );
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
    await requireAlive(shell, {
      en: `before ${withoutLogin(address)} answered`,
      ko: `${withoutLogin(address)} 주소가 응답하기 전에`,
    });
    // A server may be up before its first build is.
    if (isAnswer(status) && status !== 404) return untilApisAreUp(shell, settings.allowHosts, stop);
    if (shell.hasEnded && !settings.startSeconds)
      seconds = Math.min(seconds, Math.ceil(elapsed() / 1000) + SECONDS_AFTER_EXIT);
  }
  const why = typeof status === 'number' ? `HTTP ${status}` : status;
  const state = shell.hasEnded ? { en: 'ended', ko: '끝났습니다' } : { en: 'still ran', ko: '아직 실행 중이었습니다' };
  const told = {
    en: `${withoutLogin(address)} was not up after ${seconds} s (${why}). The start command ${shell.name} ${state.en}.`,
    ko: `${withoutLogin(address)} 주소가 ${seconds}초가 지나도 열리지 않았습니다 (${why}). 시작 명령(${shell.name})은 ${state.ko}.`,
  };
  throw new UserError(joined([told, await shell.lastWords()]), {
    en: 'Check that the command serves this address and port. If it needs longer, raise the "startSeconds" setting.',
    ko: '명령이 이 주소와 포트로 서비스하는지 확인하세요. 시간이 더 필요하면 "startSeconds" 값을 늘리세요.',
  });
}

async function untilApisAreUp(shell: ShellProcess, hosts: readonly string[], stop?: AbortSignal): Promise<void> {
  const limit = performance.now() + API_MS;
  while (!stop?.aborted && !shell.failure && performance.now() < limit && !(await areLocalPortsOpen(hosts)))
    await sleep(POLL_MS);
  requireNotStopped(stop);
}

async function requireAlive(shell: ShellProcess, when: Text): Promise<void> {
  if (!shell.failure) return;
  const told = {
    en: `The start command ${shell.name} ${shell.failure.en} ${when.en}.`,
    ko: `시작 명령(${shell.name})이 ${when.ko} ${shell.failure.ko}.`,
  };
  throw new UserError(joined([told, await shell.lastWords()]), {
    en: 'Run the command by hand, and mend what it says.',
    ko: '명령을 직접 실행해 보고 나오는 오류를 고치세요.',
  });
}

export function requireNotStopped(stop: AbortSignal | undefined): void {
  if (stop?.aborted) throw stoppedError({ en: 'The check was stopped.', ko: '검사가 중지되었습니다.' });
}

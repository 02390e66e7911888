// Runs the command that puts an app's data back.
import { UserError } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { joined } from '../language/text.js';
import { endFamily } from './family.js';
import { ShellProcess, type Command } from './shell.js';
import { requireNotStopped } from './started-app.js';

const RESET_SECONDS = 60;

/** What a reset that went well leaves running stays: it may have restarted a database. */
export async function runReset(command: Command, workspace: Workspace, stop?: AbortSignal): Promise<void> {
  requireNotStopped(stop);
  const seconds = workspace.settings.gate.startSeconds ?? RESET_SECONDS;
  const shell = new ShellProcess(command, workspace);
  shell.child.stdin.end();
  let giveUp = (): void => undefined;
  const givenUp = new Promise<void>((resolve) => (giveUp = resolve));
  const timer = setTimeout(giveUp, seconds * 1000);
  stop?.addEventListener('abort', giveUp);
  await Promise.race([shell.ended, givenUp]);
  clearTimeout(timer);
  stop?.removeEventListener('abort', giveUp);
  shell.release();
  const failure = shell.hasEnded
    ? shell.failure
    : { en: `did not end within ${seconds} s`, ko: `${seconds}초 안에 끝나지 않았습니다` };
  if (!failure) return;
  await endFamily(shell.family);
  requireNotStopped(stop);
  const told = {
    en: `The reset command ${shell.name} ${failure.en}.`,
    ko: `초기화 명령(${shell.name})이 ${failure.ko}.`,
  };
  throw new UserError(joined([told, await shell.lastWords()]), {
    en: 'Run it by hand: it must end with code 0, and ask nothing. The "startSeconds" setting gives it longer.',
    ko: '직접 실행해 보세요. 아무것도 묻지 않고 종료 코드 0으로 끝나야 합니다. 시간이 더 필요하면 "startSeconds" 값을 늘리세요.',
  });
}

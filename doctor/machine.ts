import { execa } from 'execa';
import { isWatching } from '../config/device-settings.js';
import { messageOf, UserError } from '../config/errors.js';
import { findProgram } from '../config/programs.js';
import { cut, oneLine } from '../config/text.js';
import { findInstalledBrowser } from '../gate/browser/find.js';
import { findDownloaded } from '../gate/browser/install.js';
import { ok, type Check } from './check.js';

const TIMEOUT_MS = 30_000;
/** The first with "git init --initial-branch". */
const OLDEST_GIT = '2.28';

export const node: Check = () =>
  ok({ en: `${process.version} at ${process.execPath}`, ko: `${process.version}, ${process.execPath}` });

export const git: Check = async ({ env, settings }) => {
  if (isWatching(settings)) return undefined;
  const program = findProgram('git', env.PATH);
  if (!program)
    throw new UserError(
      { en: 'git was not found.', ko: 'git을 찾을 수 없습니다.' },
      { en: 'Install git.', ko: 'git을 설치하세요.' },
    );
  const version = /\d+\.\d+\S*/.exec((await execa(program, ['--version'], { timeout: TIMEOUT_MS })).stdout)?.[0] ?? '';
  if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
    throw new UserError(
      { en: `git ${version} is too old.`, ko: `git ${version} 버전은 너무 오래되었습니다.` },
      { en: `Install ${OLDEST_GIT} or later.`, ko: `${OLDEST_GIT} 이상을 설치하세요.` },
    );
  return ok({ en: `${version} at ${program}`, ko: `${version}, ${program}` });
};

export const browser: Check = async ({ env, settings }) => {
  // Only devices are watched.
  if (isWatching(settings) && settings.targets.length === 0) return undefined;
  const executablePath = findInstalledBrowser(env) ?? (await findDownloaded());
  if (!executablePath)
    throw new UserError(
      { en: 'No Chrome, Chromium or Edge was found.', ko: 'Chrome, Chromium, Edge 중 어느 것도 찾을 수 없습니다.' },
      {
        en: 'Install one, or let "cyclegate run --dry-run" do it.',
        ko: '하나를 설치하거나 "cyclegate run --dry-run"으로 설치되게 하세요.',
      },
    );
  const { chromium } = await import('playwright');
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  const started = await chromium.launch({ executablePath, args, timeout: TIMEOUT_MS }).catch((error: unknown) => {
    throw new UserError(
      {
        en: `${executablePath} does not start: ${cut(oneLine(messageOf(error)), 200)}`,
        ko: `브라우저(${executablePath})가 시작되지 않습니다: ${cut(oneLine(messageOf(error)), 200)}`,
      },
      {
        en: 'Reinstall it, or name another in CYCLEGATE_BROWSER.',
        ko: '다시 설치하거나 CYCLEGATE_BROWSER에 다른 브라우저를 지정하세요.',
      },
    );
  });
  const version = started.version();
  await started.close();
  return ok({ en: `${version} at ${executablePath}`, ko: `${version}, ${executablePath}` });
};

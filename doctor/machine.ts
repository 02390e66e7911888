import { execa } from 'execa';
import { isWatching } from '../config/device-settings.js';
import { messageOf, UserError } from '../config/errors.js';
import { findProgram } from '../config/programs.js';
import { cut, oneLine } from '../config/text.js';
import { findInstalledBrowser } from '../gate/browser/find.js';
import { findDownloaded } from '../gate/browser/install.js';
import { say } from '../language/say.js';
import { ok, type Check } from './check.js';

const TIMEOUT_MS = 30_000;
/** The first with "git init --initial-branch". */
const OLDEST_GIT = '2.28';

export const node: Check = () => ok(say.doctor.versionAt(process.version, process.execPath));

export const git: Check<'scenarios' | 'targets'> = async ({ env, settings }) => {
  if (isWatching(settings)) return undefined;
  const program = findProgram('git', env.PATH);
  if (!program) throw new UserError(say.doctor.noGit, say.doctor.installGit);
  const version = /\d+\.\d+\S*/.exec((await execa(program, ['--version'], { timeout: TIMEOUT_MS })).stdout)?.[0] ?? '';
  if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
    throw new UserError(say.doctor.gitTooOld(version), say.doctor.updateGit(OLDEST_GIT));
  return ok(say.doctor.versionAt(version, program));
};

export const browser: Check<'scenarios' | 'targets'> = async ({ env, settings }) => {
  // Only devices are watched.
  if (isWatching(settings) && settings.targets.length === 0) return undefined;
  const executablePath = findInstalledBrowser(env) ?? (await findDownloaded());
  if (!executablePath) throw new UserError(say.doctor.noBrowser, say.doctor.installBrowser);
  const { chromium } = await import('playwright');
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  const started = await chromium.launch({ executablePath, args, timeout: TIMEOUT_MS }).catch((error: unknown) => {
    throw new UserError(
      say.doctor.browserDoesNotStart(executablePath, cut(oneLine(messageOf(error)), 200)),
      say.doctor.reinstallBrowser,
    );
  });
  const version = started.version();
  await started.close();
  return ok(say.doctor.versionAt(version, executablePath));
};

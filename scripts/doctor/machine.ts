import { execa } from 'execa';
import { CLAUDE_ENV, CLAUDE_LOGIN } from '../../agents/claude.js';
import { agentEnvironment } from '../../agents/environment.js';
import { resolveCommand } from '../../agents/program.js';
import { messageOf, UserError } from '../../config/errors.js';
import { findProgram } from '../../config/programs.js';
import { cut, lastWords, oneLine } from '../../config/text.js';
import { findInstalledBrowser } from '../../gate/browser/find.js';
import { findDownloaded } from '../../gate/browser/install.js';
import { ok, warning, type Check } from './check.js';

const TIMEOUT_MS = 30_000;
/** The first with "git init --initial-branch". */
const OLDEST_GIT = '2.28';

export const node: Check = () => ok(`${process.version} at ${process.execPath}`);

export const git: Check = async ({ env }) => {
  const program = findProgram('git', env.PATH);
  if (!program) throw new UserError('git was not found.', 'Install git.');
  const version = /\d+\.\d+\S*/.exec((await execa(program, ['--version'], { timeout: TIMEOUT_MS })).stdout)?.[0] ?? '';
  if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
    throw new UserError(`git ${version} is too old.`, `Install ${OLDEST_GIT} or later.`);
  return ok(`${version} at ${program}`);
};

export const browser: Check = async ({ env }) => {
  const executablePath = findInstalledBrowser(env) ?? (await findDownloaded());
  if (!executablePath)
    throw new UserError(
      'No Chrome, Chromium or Edge was found.',
      'Install one, or let "cyclegate run --dry-run" do it.',
    );
  const { chromium } = await import('playwright');
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  const started = await chromium.launch({ executablePath, args, timeout: TIMEOUT_MS }).catch((error: unknown) => {
    throw new UserError(
      `${executablePath} does not start: ${cut(oneLine(messageOf(error)), 200)}`,
      'Reinstall it, or name another in CYCLEGATE_BROWSER.',
    );
  });
  const version = started.version();
  await started.close();
  return ok(`${version} at ${executablePath}`);
};

export const agent: Check = async (workspace) => {
  const { agent, targets } = workspace.settings;
  if (targets.length > 0) return undefined;
  if (agent.type === 'sample') return ok('sample, which needs no model');
  const [program, ...args] = resolveCommand(agent.command, workspace);
  const unset = agent.env.filter((name) => !workspace.env[name]);
  if (unset.length > 0) return warning(`agent.env names ${unset.join(', ')}, which is not set.`, 'Put it in .env.');
  if (agent.type === 'command') return ok([program, ...args].join(' '));

  const env = { ...agentEnvironment(workspace.env, [...agent.env, ...CLAUDE_LOGIN]), ...CLAUDE_ENV };
  const claude = (...words: string[]) =>
    execa(program, [...args, ...words], { env, extendEnv: false, stdin: 'ignore', timeout: TIMEOUT_MS, reject: false });
  const version = await claude('--version');
  if (version.failed)
    throw new UserError(`${program} does not start: ${lastWords(version.stderr)}`, 'Reinstall Claude Code.');
  if ((await claude('auth', 'status')).failed) {
    throw new UserError(
      'Claude Code is not logged in.',
      'Run "claude setup-token", and put the token in .env as CLAUDE_CODE_OAUTH_TOKEN.',
    );
  }
  return ok(`${version.stdout.trim()} has a login. "cyclegate run --dry-run" shows whether it is accepted.`);
};

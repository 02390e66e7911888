// Starts Playwright Test, which is the one runner of scenarios and of specs.
import { once } from 'node:events';
import { fork } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import type { PlaywrightTestConfig } from '@playwright/test';
import type { Env } from '../../config/env.js';
import { stoppedError, UserError } from '../../config/errors.js';
import { packageRoot } from '../../config/package-root.js';
import { mask, maskAll } from '../../config/secrets.js';
import { lastWords } from '../../config/text.js';
import type { Workspace } from '../../config/workspace.js';
import type { Site } from '../../gate/target/site.js';
import { say } from '../../language/say.js';
import { scratchEnv } from '../../store/scratch.js';
import { testEnvironment } from './environment.js';
import type { TestEvent } from './events.js';

const STOP_MS = 5000;
const LONGEST_TEMP_PATH = 50;
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

export const PLAYWRIGHT_FOLDER = dirname(createRequire(import.meta.url).resolve('@playwright/test/package.json'));

/** Playwright's processes run the build, even when this one runs the source. */
export const builtPath = (module: string): string => join(packageRoot, 'dist/scenarios', module);
export const builtUrl = (module: string): string => pathToFileURL(builtPath(module)).href;
export const PARENT_REPORTER = builtPath('playwright/reporter.js');

export interface Host {
  workspace: Workspace<'agent' | 'scenarios' | 'tasks'>;
  /** From makeScratch. */
  scratch: string;
  stop?: AbortSignal;
}

export interface Launch {
  args: string[];
  cwd: string;
  env?: Env;
  onEvent: (event: TestEvent) => void;
  /** Gets what Playwright's own reporters print. */
  onOutput?: (text: string) => void;
}

export function browserOptions(executablePath: string, { url, login }: Site): PlaywrightTestConfig['use'] {
  return {
    baseURL: url,
    httpCredentials: login && { ...login, origin: new URL(url).origin },
    launchOptions: { executablePath, args: [...QUIET, '--disable-gpu'] },
    screenshot: 'only-on-failure',
  };
}

/** Unlike JSON, it keeps a regular expression. */
export function sourceOf(value: object): string {
  return inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null });
}

export function writeConfig(folder: string, config: PlaywrightTestConfig): string {
  const path = join(folder, 'cyclegate.config.mjs');
  writeFileSync(path, `export default ${sourceOf(config)};\n`);
  return path;
}

/** Resolves once the run has ended by itself, whatever its tests did. Every event is masked. */
export async function runPlaywright(
  { args, cwd, env, onEvent, onOutput }: Launch,
  { workspace, scratch, stop }: Host,
): Promise<void> {
  stop?.throwIfAborted();
  const child = fork(join(PLAYWRIGHT_FOLDER, 'cli.js'), args, {
    cwd,
    execArgv: [],
    ...{ windowsHide: true },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    // Its snapshot of a failed page would hold what was typed, passwords too.
    env: { ...testEnvironment(workspace), ...tempEnvOf(scratch), PLAYWRIGHT_NO_COPY_PROMPT: '1', ...env },
  });
  let [said, hasEnded] = ['', false];
  let fault: unknown;
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding('utf8').on('data', (chunk: string) => {
      said = (said + chunk).slice(-4000);
      onOutput?.(mask(chunk, workspace.secrets));
    });
  const interrupt = (): void => {
    child.kill('SIGINT');
    setTimeout(() => child.kill('SIGKILL'), STOP_MS).unref();
  };
  child.on('message', (event: TestEvent) => {
    hasEnded ||= event.type === 'ended';
    try {
      onEvent(maskAll(event, workspace.secrets));
    } catch (error) {
      if (!fault) interrupt();
      fault ??= error;
    }
  });
  stop?.addEventListener('abort', interrupt);
  await once(child, 'close').finally(() => stop?.removeEventListener('abort', interrupt));
  if (fault) throw fault as Error;
  if (stop?.aborted) throw stoppedError();
  if (!hasEnded)
    throw new UserError(
      say.scenarios.playwrightUnfinished(lastWords(mask(said, workspace.secrets))),
      say.scenarios.checkFlags,
    );
}

/** Chromium puts a socket into the temporary folder, and does not start if its path is long. The mark is kept either way. */
function tempEnvOf(scratch: string): Env {
  const env = scratchEnv(scratch);
  return env.TMPDIR && env.TMPDIR.length > LONGEST_TEMP_PATH ? { CYCLEGATE_SCRATCH: env.TMPDIR } : env;
}

/** No test can say anything about the app if the browser did not start. */
export function requireBrowser(error: string | undefined): void {
  if (/^(Error: )?browserType\.launch/.test(error ?? ''))
    throw new UserError(say.scenarios.browserNotStarted(error?.split('\n')[0]), say.gate.checkBrowser);
}

import { writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { PlaywrightTestConfig } from '@playwright/test';
import { type Agent, type AgentKeys } from '../../agents/agent.js';
import { withAgent } from '../../agents/index.js';
import type { Workspace } from '../../config/workspace.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import type { Site } from '../../gate/target/site.js';
import { unusedPath } from '../../store/files.js';
import type { Sources } from '../guard/names.js';
import { escapeRegExp } from '../../gate/record/text.js';
import type { TestEnd } from '../playwright/events.js';
import {
  browserOptions,
  PARENT_REPORTER,
  requireBrowser,
  runPlaywright,
  sourceOf,
  type Host,
} from '../playwright/launch.js';
import { openApp } from '../target.js';
import { mirrorOf } from './mirror.js';
import { projectOf, sourcesOf, type Project } from './project.js';

const LONGEST_RUN_MS = 15 * 60_000;
/** Playwright lets an action or a wait take longer than an assertion, and a fix may count on that. */
const ACTION_PATIENCE = 3;

export interface SpecHost extends Host {
  workspace: SpecOptions['workspace'];
  project: Project;
  site: Site;
}

export interface SpecRun {
  tests: TestEnd[];
  /** Faults outside any test. */
  errors: string[];
}

export interface SpecOptions {
  workspace: Workspace<AgentKeys | 'scenarios' | 'schedule'>;
  /** A folder, an HTML file or a URL: the baseURL. */
  target: string;
  /** Gets the screenshots of each run. */
  reportDir: string;
  onProgress?: (text: string) => void;
  stop?: AbortSignal;
}

/** Opens the target and the spec's project, for as long as `use` takes. */
export async function withSpecHost<T>(
  spec: string,
  { workspace, target, stop }: SpecOptions,
  use: (host: SpecHost, agent: Agent) => Promise<T>,
): Promise<T> {
  const project = projectOf(spec, workspace.root);
  const site = await openApp(target, workspace);
  return withAgent({ workspace, stop }, (agent, scratch) =>
    use({ workspace, project, site, scratch, stop }, agent),
  ).finally(() => site.close());
}

/** Empty only if some test passed and none failed. */
export function failuresOf({ tests, errors }: SpecRun): string[] {
  const failed = tests
    .filter(({ status }) => status === 'failed')
    .map(({ titles, error }) => `${titles.join(' › ')}: ${error ?? 'It passed, but is marked to fail.'}`);
  const failures = [...errors, ...failed];
  return failures.length > 0 || tests.some(({ status }) => status === 'passed')
    ? failures
    : ['No test ran: each one is skipped.'];
}

/** Runs one spec alone, with `sources` in place of the files on disk. Screenshots go to a new folder, `outputDir` if that is free. */
export async function runSpec(
  spec: string,
  sources: Sources,
  outputDir: string,
  host: SpecHost,
  { hasProbes = false } = {},
): Promise<SpecRun> {
  const { project, workspace, site } = host;
  const own = project.playwrightConfig;
  const config = join(project.home, `cyclegate.config${own ? extname(own) : '.mjs'}`);
  const mirror = mirrorOf(new Map([...(own ? sourcesOf(own, project) : []), ...sources, [config, '']]), project, host);
  const browser = browserOptions(await ensureBrowser(workspace.env), site);
  const fixed: PlaywrightTestConfig = {
    testDir: mirror.pathOf(dirname(spec)),
    testMatch: new RegExp(`^${escapeRegExp(mirror.pathOf(spec))}$`),
    // Playwright empties it, and with --report . it could be the project's own spec/.
    outputDir: unusedPath(outputDir),
    reporter: [[PARENT_REPORTER]],
    updateSnapshots: 'none',
    globalTimeout: LONGEST_RUN_MS,
    use: {
      ...browser,
      browserName: 'chromium',
      channel: undefined,
      headless: true,
      screenshot: 'off',
      trace: 'off',
      video: 'off',
    },
  };
  writeFileSync(mirror.pathOf(config), configSource(fixed, own, workspace.settings.scenarios.timeoutSeconds * 1000));

  const run: SpecRun = { tests: [], errors: [] };
  await runPlaywright(
    {
      args: ['test', '--config', mirror.pathOf(config)],
      cwd: mirror.pathOf(project.home),
      env: hasProbes ? { CYCLEGATE_PROBE_LOCATORS: '1' } : {},
      onEvent(event) {
        if (event.type === 'error') run.errors.push(mirror.restore(event.message));
        if (event.type !== 'test') return;
        const { error, assertions } = event.test;
        requireBrowser(error);
        run.tests.push({
          ...event.test,
          error: error && mirror.restore(error),
          assertions: assertions.map((assertion) => ({ ...assertion, file: mirror.restore(assertion.file) })),
        });
      },
    },
    host,
  );
  return run;
}

/** Of the project's own config, the timeouts and `use` count: not its servers, retries or other browsers. */
function configSource(fixed: PlaywrightTestConfig, own: string | undefined, timeout: number): string {
  const defaults = { expect: { timeout }, use: { actionTimeout: ACTION_PATIENCE * timeout } };
  return [
    own ? `import own from ${JSON.stringify(`./${basename(own)}`)};` : `const own = ${sourceOf(defaults)};`,
    `const fixed = ${sourceOf(fixed)};`,
    `const chromium = own.projects?.find(({ name }) => /chrom/i.test(name ?? '')) ?? {};`,
    `const { timeout, expect } = { ...own, ...chromium };`,
    `export default { ...fixed, timeout, expect, use: { ...own.use, ...chromium.use, ...fixed.use } };`,
  ].join('\n');
}

// The scenario runner, as a function. The command line, the cycle and codegen all call this.
import { mkdirSync, mkdtempSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { PlaywrightTestConfig, TraceMode } from '@playwright/test';
import { withAgent } from '../agents/index.js';
import { hasRealAgent } from '../config/agent-settings.js';
import type { Env } from '../config/env.js';
import { UserError, type Warn } from '../config/errors.js';
import { mask, maskable } from '../config/secrets.js';
import { ensureBrowser } from '../gate/browser/install.js';
import type { Site } from '../gate/target/site.js';
import { say } from '../language/say.js';
import { restraintFor } from '../page/restraint.js';
import { replaceOutputs } from '../store/outputs.js';
import { openDesk, type Advisers } from './advice.js';
import { sessionsOf, type Device } from './devices/device.js';
import { checkFit } from './devices/fit.js';
import { withBroker } from './devices/broker.js';
import type { BrokerAddress } from './devices/wire.js';
import type { Neighbours } from './finder/neighbours.js';
import type { Feature } from './gherkin/feature.js';
import { groupsOf, type Group } from './groups.js';
import { healRecorder, readHeals, unreadableHeals } from './heals.js';
import { readLearnedSteps, unreadableSteps, type LearnedStep } from './learned.js';
import type { TargetWorkspace } from './login/index.js';
import { LentSession } from './login/lent-session.js';
import { loginPlacesOf, readLogin } from './logins.js';
import { neighbourRecorder, readNeighbours, unreadableNeighbours } from './neighbours.js';
import { testEnvironment } from './playwright/environment.js';
import { browserOptions, runPlaywright, writeConfig, type Host } from './playwright/launch.js';
import { outputsOf, reportersFor, type Shard } from './reports.js';
import { Tally, type Outcome, type ScenarioEvent } from './results.js';
import { bindSteps, commandsOf, type Step } from './steps/bind.js';
import { loginsIn, writeSuite } from './suite.js';
import { openApp } from './target.js';
import { NEIGHBOURS, typedSecrets, type Plan } from './worker/plan.js';

const MOST_WORKERS = 4;
const NAVIGATION_MS = 30_000;
const SHORTEST_ACTION_MS = 5000;

export interface RunOptions {
  /** Scenarios begin logged in, if it has a login. */
  workspace: TargetWorkspace;
  /** A folder, an HTML file or a URL. Only a native app needs none. */
  target?: string;
  /** Run on these, in place of Cyclegate's own browser. */
  devices?: Device[];
  /** Serve a folder under this subpath. */
  basePath?: string;
  /** Addresses at which the gate saw the app. A folder answers them with its entry page, as it did then. */
  routes?: string[];
  /** Gets screenshots, traces and the files of reporters. */
  reportDir: string;
  /** Names of Playwright's reporters. */
  reporters?: string[];
  trace?: TraceMode;
  workers?: number;
  shard?: Shard;
  bail?: boolean;
  headed?: boolean;
  frozen?: boolean;
  timeoutSeconds?: number;
  /** Leaves the agent out, even if one is set. */
  withoutAgent?: boolean;
  /** For what nobody has reviewed: the gate's limits on hosts and writes hold, and no heal is read or kept. */
  isolated?: boolean;
  /** For codegen: report a locator for each element, and try these steps in place of those on record. */
  recording?: { learned: LearnedStep[] };
  askPerson?: Advisers['askPerson'];
  onEvent?: (event: ScenarioEvent) => void;
  stop?: AbortSignal;
}

export interface RunResult extends Outcome {
  target: string;
  agentCalls: number;
}

/** What differs between Cyclegate's own browser and devices. */
interface Setup extends Pick<PlaywrightTestConfig, 'workers' | 'use'> {
  env?: Env;
  session?: LentSession;
}

/** Throws UserError if it could not check: an unknown step, a target that is down, a browser or a device that fails. */
export async function runScenarios(written: Feature[], given: RunOptions): Promise<RunResult> {
  // A device from the command line has keys that the settings do not know.
  const secrets = maskable([...given.workspace.secrets, ...(given.devices ?? []).flatMap((device) => device.secrets)]);
  const options = { ...given, workspace: { ...given.workspace, secrets } };
  const { workspace, target, stop, askPerson, onEvent } = options;
  const warn: Warn = (text) => onEvent?.({ type: 'warning', text });
  for (const { path, lines = [] } of options.isolated
    ? []
    : [...unreadableHeals(workspace), ...unreadableNeighbours(workspace), ...unreadableSteps(workspace)])
    warn(say.scenarios.partlyUnreadable(path, lines.join(', ')));
  const learned = options.recording?.learned ?? readLearnedSteps(workspace);
  const { groups, leftOut } = groupsOf(bindSteps(written, learned), options.devices);
  const [features, devices] = [groups.flatMap((group) => group.features), groups.flatMap((group) => group.devices)];
  const site = target === undefined ? undefined : await openApp(target, workspace, options.basePath, options.routes);
  return withAgent({ workspace, stop }, async (agent, scratch) => {
    checkFit(devices, site, workspace.login !== undefined).forEach(warn);
    const host = { workspace, scratch, stop };
    const mayAskAgent = !options.withoutAgent && hasRealAgent(workspace.settings, 'find-element');
    const desk = await openDesk({ agent: mayAskAgent ? agent : undefined, askPerson, warn });
    try {
      const plan = { ...planOf(site, options), askAt: mayAskAgent || askPerson ? desk.address : undefined };
      requireLogins(features, plan);
      plan.learnedAt = await placeLearnedSteps(features, learned, host);
      const run = (setup: Setup) => runSuite(groups, plan, setup, options, host);
      const typed = typedSecrets(commandsOf(features), testEnvironment(workspace));
      const outcome = await (devices.length > 0
        ? withBroker(devices, { ...host, typed, warn }, (broker) => run(onDevices(devices, broker, options)))
        : run(await inChromium(site, plan, options, host)));
      return {
        target: mask(target ?? devices.map(({ name }) => name).join(', '), secrets),
        ...outcome,
        coverage: { ...outcome.coverage, ...(leftOut > 0 && { leftOut }) },
        agentCalls: desk.agentCalls(),
      };
    } finally {
      desk.close();
    }
  }).finally(() => site?.close());
}

function planOf(site: Site | undefined, { workspace, isolated, recording, ...options }: RunOptions): Plan {
  const { scenarios, gate } = workspace.settings;
  const { url = '', scope = '', folder } = site ?? {};
  return {
    ...{ url, scope },
    timeoutMs: (options.timeoutSeconds ?? scenarios.timeoutSeconds) * 1000,
    // A plain spec has no finder to heal it.
    frozen: recording !== undefined || (options.frozen ?? scenarios.frozen),
    heals: isolated || recording ? [] : readHeals(workspace),
    neighbours: isolated || recording ? undefined : readNeighbours(workspace),
    ...loginPlacesOf(workspace),
    limits: isolated
      ? { hosts: gate.allowHosts, restraint: folder === undefined ? restraintFor(gate) : undefined }
      : undefined,
    records: recording !== undefined,
  };
}

function requireLogins(features: Feature<Step>[], plan: Plan): void {
  const named = (verb: 'save-login' | 'use-login') =>
    new Set(features.flatMap(({ scenarios }) => scenarios.flatMap((scenario) => loginsIn(scenario, verb))));
  const saved = named('save-login');
  for (const name of named('use-login')) if (!saved.has(name)) readLogin(name, plan);
}

async function placeLearnedSteps(
  features: Feature<Step>[],
  learned: LearnedStep[],
  host: Host,
): Promise<string | undefined> {
  const phrases = new Set(commandsOf(features).map((command) => command.do === 'learned' && command.phrase));
  const used = learned.filter(({ phrase }) => phrases.has(phrase));
  // It brings in the TypeScript compiler, which built-in steps do without.
  return used.length > 0 ? (await import('./codegen/steps-module.js')).writeStepsModule(used, host) : undefined;
}

async function inChromium(site: Site | undefined, plan: Plan, options: RunOptions, host: Host): Promise<Setup> {
  if (!site) throw new UserError(say.scenarios.noTarget, say.scenarios.nameTarget);
  const { workspace, trace = 'off', onEvent } = options;
  const session = workspace.login && new LentSession(workspace.login, site, host);
  if (session && trace !== 'off') onEvent?.({ type: 'warning', text: say.scenarios.noTrace });
  return {
    session,
    env: session?.variables,
    // One session serves one page at a time, as its server may rotate it.
    workers: options.workers ?? (session ? 1 : Math.min(MOST_WORKERS, availableParallelism())),
    use: {
      ...browserOptions(await ensureBrowser(workspace.env), site),
      headless: !options.headed,
      trace: session ? 'off' : trace,
      actionTimeout: Math.max(plan.timeoutMs, SHORTEST_ACTION_MS),
      navigationTimeout: NAVIGATION_MS,
      serviceWorkers: options.isolated ? 'block' : 'allow',
    },
  };
}

function onDevices(devices: Device[], broker: BrokerAddress, { workers }: RunOptions): Setup {
  return { env: { CYCLEGATE_BROKER: JSON.stringify(broker) }, workers: workers ?? sessionsOf(devices) };
}

async function runSuite(
  groups: Group[],
  plan: Plan,
  { session, env, workers, use }: Setup,
  options: RunOptions,
  host: Host,
): Promise<Outcome> {
  const { workspace, reportDir, shard, onEvent = () => undefined } = options;
  const folder = mkdtempSync(join(host.scratch, 'suite-'));
  // Playwright empties this folder, so it is never the one that the user named.
  const outputDir = join(reportDir, shard ? `test-results-${shard.current}` : 'test-results');
  const reporter = reportersFor([...(options.reporters ?? []), ...(shard ? ['blob'] : [])], reportDir, shard);
  const config = writeConfig(folder, {
    testDir: folder,
    testMatch: /\.mjs$/,
    testIgnore: 'cyclegate.config.mjs',
    projects: writeSuite(groups, { ...plan, session: session?.plan }, folder),
    outputDir,
    reporter,
    fullyParallel: true,
    workers,
    shard,
    maxFailures: options.bail ? 1 : 0,
    build: { external: ['**/*.mjs', '**/dist/**'] },
    expect: { timeout: plan.timeoutMs },
    use,
  });
  const remember = healRecorder(workspace, plan.heals);
  const keepNeighbours = neighbourRecorder(workspace, plan.neighbours ?? []);
  const tally = new Tally((event) => {
    if (event.type === 'scenario' && event.result.status === 'passed' && !options.isolated)
      for (const heal of event.result.heals) if (heal.isNew) remember(heal);
    onEvent(event);
  });
  mkdirSync(reportDir, { recursive: true });
  const warn: Warn = (text) => onEvent({ type: 'warning', text });
  await replaceOutputs([outputDir, ...outputsOf(reporter)], warn, () =>
    runPlaywright(
      {
        args: ['test', '--config', config, '--pass-with-no-tests'],
        cwd: folder,
        // With no TypeScript to load, each worker is spared a thread of module hooks.
        env: { ...env, ...(!plan.learnedAt && { PW_DISABLE_TS_ESM: '1' }) },
        onEvent(unmasked) {
          const event = session?.maskAll(unmasked) ?? unmasked;
          if (event.type === 'test') (event.test.data[NEIGHBOURS] as Neighbours[] | undefined)?.forEach(keepNeighbours);
          tally.hear(event);
        },
        onOutput: (text) => onEvent({ type: 'output', text: session?.maskAll(text) ?? text }),
      },
      host,
    ),
  );
  session?.requireSuccess();
  return tally.outcome();
}

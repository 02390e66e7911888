import { openWorkspace } from '../../config/workspace.js';
import { loadFeatures, type Selection } from '../../scenarios/gherkin/files.js';
import { runScenarios, type RunOptions } from '../../scenarios/run.js';
import { Target } from '../../targets/target.js';
import { outputOf } from '../output.js';
import { whenAskedToStop } from '../signals.js';
import { flagsOf } from '../qa/options.js';
import { askPerson } from '../scenarios/ask-person.js';
import { devicesOf, type DeviceOptions } from '../scenarios/devices.js';
import { listOf, numberOf, reportDirOf, shardOf, targetOf, traceOf, type TargetOptions } from '../scenarios/options.js';
import { printOutcome, scenarioListener } from '../scenarios/print.js';

interface Options extends TargetOptions, DeviceOptions, Selection {
  start?: string;
  workers?: string;
  shard?: string;
  timeout?: string;
  reporter?: string;
  basePath?: string;
  bail?: boolean;
  frozen?: boolean;
  /** False with --no-agent. */
  agent: boolean;
}

export default async function scenariosRun(options: Options, paths: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const output = outputOf(options, workspace);
  const { json, basePath, bail, frozen, headed } = options;
  const [reportDir, reporters, stop] = [
    reportDirOf(options, workspace, 'scenarios'),
    listOf(options.reporter),
    whenAskedToStop(),
  ];
  const hasPerson = process.stdin.isTTY && process.stderr.isTTY && !process.env.CI && !json;
  const features = loadFeatures(paths, '.', options);
  const workers = numberOf('--workers', options.workers, 1, 99);
  const devices = devicesOf(options, workspace, workers);
  // A native app needs none, unless there is a server to start for it.
  const hasTarget = !devices || (options.target ?? options.start ?? basePath) !== undefined;
  const target = hasTarget ? new Target(workspace, targetOf(options), flagsOf({ start: options.start })) : undefined;
  const how: RunOptions = {
    ...{ reportDir, reporters, stop, basePath, bail, frozen, headed, workers, devices },
    workspace: target?.workspace ?? workspace,
    target: target?.address,
    timeoutSeconds: numberOf('--timeout', options.timeout, 0.1, 600),
    shard: shardOf(options.shard),
    trace: traceOf(options.trace),
    withoutAgent: !options.agent,
    askPerson: hasPerson ? (question) => askPerson(question, stop) : undefined,
    onEvent: scenarioListener(output, reporters),
  };
  const run = () => runScenarios(features, how);
  const result = await (target?.use({ stop }, run) ?? run());
  return printOutcome(result, reportDir, output);
}

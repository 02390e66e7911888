import { mask } from '../../config/secrets.js';
import { openWorkspace, type WholeWorkspace } from '../../config/workspace.js';
import { findBuild, type Build } from '../../dashboard/data/builds.js';
import { beginCheck, type CheckLog } from '../../dashboard/data/checks.js';
import type { RunOptions } from '../../scenarios/run.js';
import type { CommonOptions } from '../command.js';
import { outputOf, type Output } from '../output.js';
import { whenAskedToStop } from '../signals.js';
import { masked } from '../../library/masked.js';
import { openBriefs } from '../../library/briefs.js';
import { printResult } from '../qa/print.js';

interface Options extends CommonOptions {
  scenarios?: boolean;
}

/** What "qa" and "scenarios run" do, on a build by its name, with each step written to logs/ as it happens. */
export default async function check({ scenarios, ...options }: Options, [name = '']: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const kind = scenarios ? 'scenarios' : 'qa';
  const build = findBuild(workspace, name, kind);
  const log = beginCheck(workspace, build, kind);
  try {
    return await (scenarios ? checkScenarios : checkGate)(workspace, build, log, outputOf(options, workspace));
  } catch (error) {
    log.fail(error);
    throw masked(error, workspace);
  }
}

// Both load their browser late, so that the check is on record, and on the dashboard, at once.
async function checkGate(
  workspace: WholeWorkspace,
  { target = '', address = '' }: Build,
  log: CheckLog,
  output: Output,
) {
  const { env, settings, secrets } = workspace;
  const [brief] = await openBriefs(workspace, [address]);
  const [{ ensureBrowser }, { openGate }, { writeRunReport }, { TargetCheck }] = await Promise.all([
    import('../../gate/browser/install.js'),
    import('../../gate/index.js'),
    import('../../report/run/index.js'),
    import('../../targets/check.js'),
  ]);
  const checking = new TargetCheck(workspace, address);
  const gate = await openGate({ executablePath: await ensureBrowser(env), settings: settings.gate });
  const checked = await checking
    .run(gate, {
      brief,
      stop: brief && whenAskedToStop(),
      evidenceDir: log.folder,
      onProgress: (text) => log.tell({ type: 'progress', text }),
      snapshots: { approvalIn: workspace.root },
    })
    .finally(() => gate.close());
  const result = { ...checked.result, target: mask(target, secrets) };
  const report = await writeRunReport(result, log.folder, workspace.settings.language);
  log.end(result);
  return printResult(result, report, output);
}

async function checkScenarios(workspace: WholeWorkspace, build: Build, log: CheckLog, output: Output) {
  const [{ namedDevices }, { loadFeatures }, { runScenarios }, { printOutcome, scenarioListener }, { Target }] =
    await Promise.all([
      import('../../scenarios/devices/device.js'),
      import('../../scenarios/gherkin/files.js'),
      import('../../scenarios/run.js'),
      import('../scenarios/print.js'),
      import('../../targets/target.js'),
    ]);
  const features = loadFeatures(build.features, workspace.root);
  const names = new Map(
    features.flatMap(({ file, scenarios }) => scenarios.map(({ line, name }) => [`${file}:${line}`, name])),
  );
  const print = scenarioListener(output, []);
  const [target, stop] = [
    build.address === undefined ? undefined : new Target(workspace, build.address),
    whenAskedToStop(),
  ];
  const how: RunOptions = {
    workspace: target?.workspace ?? workspace,
    target: build.address,
    devices: build.devices && namedDevices(build.devices, workspace),
    reportDir: log.folder,
    stop,
    onEvent(event) {
      print(event);
      if (event.type === 'step')
        log.tell({ ...event, name: names.get(`${event.scenario.file}:${event.scenario.line}`) });
      else if (event.type !== 'output') log.tell(event);
    },
  };
  const run = () => runScenarios(features, how);
  const result = await (target?.use({ stop }, run) ?? run());
  log.end(result);
  return printOutcome(result, log.folder, output);
}

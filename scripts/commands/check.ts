import { maskAll } from '../../config/secrets.js';
import { openWorkspace, type Workspace } from '../../config/workspace.js';
import { findBuild, type Build } from '../../dashboard/data/builds.js';
import { beginCheck, type CheckLog } from '../../dashboard/data/checks.js';
import { snapshotsFor } from '../../gate/snapshots/options.js';
import type { BriefedResult } from '../../scenarios/brief/result.js';
import type { CommonOptions } from '../cli/command.js';
import { paint, printVerdict } from '../cli/output.js';
import { whenAskedToStop } from '../cli/signals.js';
import { masked } from '../library/masked.js';
import { describeBrief, openBriefs } from '../qa/briefs.js';

interface Options extends CommonOptions {
  scenarios?: boolean;
}

/** What "qa" and "scenarios run" do, on a build by its name, with each step written to logs/ as it happens. */
export default async function check({ scenarios, json, ...options }: Options, [name = '']: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const kind = scenarios ? 'scenarios' : 'qa';
  const build = findBuild(workspace, name, kind);
  const log = beginCheck(workspace, build, kind);
  try {
    return await (scenarios ? checkScenarios : checkGate)(workspace, build, log, json);
  } catch (error) {
    log.fail(error);
    throw masked(error, workspace);
  }
}

// Both load their browser late, so that the check is on record, and on the dashboard, at once.
async function checkGate(workspace: Workspace, build: Build, log: CheckLog, json = false) {
  const { env, settings, secrets } = workspace;
  const [brief] = await openBriefs(workspace, [build.address]);
  const [{ ensureBrowser }, { openGate }, { writeRunReport }] = await Promise.all([
    import('../../gate/browser/install.js'),
    import('../../gate/index.js'),
    import('../../report/run/index.js'),
  ]);
  const gate = await openGate({ executablePath: await ensureBrowser(env), settings: settings.gate });
  const onProgress = (text: string) => log.tell({ type: 'progress', text });
  const snapshots = snapshotsFor(workspace, build.address);
  const how = {
    evidenceDir: log.folder,
    onProgress,
    snapshots: snapshots && { ...snapshots, approvalIn: workspace.root },
  };
  const checking: Promise<BriefedResult> =
    brief?.check(gate, build.address, { ...how, stop: whenAskedToStop() }) ?? gate.check(build.address, how);
  const result = maskAll({ ...(await checking.finally(() => gate.close())), target: build.target }, secrets);
  const { target, verdict, findings, coverage } = result;
  const line = {
    target,
    verdict,
    findings,
    coverage,
    brief: result.brief,
    snapshots: result.snapshots,
    report: await writeRunReport(result, log.folder),
  };
  log.end(result);
  const exitCode = printVerdict(line, json);
  if (!json && result.brief) console.log(paint('dim', `  ${describeBrief(result.brief)}`));
  if (!json) console.log(paint('dim', `  Report: ${line.report}`));
  return exitCode;
}

async function checkScenarios(workspace: Workspace, build: Build, log: CheckLog, json = false) {
  const [{ loadFeatures }, { runScenarios }, { printOutcome, scenarioListener }] = await Promise.all([
    import('../../scenarios/gherkin/files.js'),
    import('../../scenarios/run.js'),
    import('../scenarios/print.js'),
  ]);
  const features = loadFeatures(build.features, workspace.root);
  const names = new Map(
    features.flatMap(({ file, scenarios }) => scenarios.map(({ line, name }) => [`${file}:${line}`, name])),
  );
  const print = scenarioListener(json, []);
  const result = await runScenarios(features, {
    workspace,
    target: build.address,
    reportDir: log.folder,
    stop: whenAskedToStop(),
    onEvent(event) {
      print(event);
      if (event.type === 'step')
        log.tell({ ...event, name: names.get(`${event.scenario.file}:${event.scenario.line}`) });
      else if (event.type !== 'output') log.tell(event);
    },
  });
  log.end(result);
  return printOutcome(result, log.folder, json);
}

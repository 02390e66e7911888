import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { messageOf } from '../../config/errors.js';
import { mask, maskAll } from '../../config/secrets.js';
import { oneLine } from '../../config/text.js';
import { openWorkspace } from '../../config/workspace.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { openGate } from '../../gate/index.js';
import { writeRunReport } from '../../report/run/index.js';
import { renderJunit, type JunitCase } from '../../report/run/junit.js';
import type { BriefedResult } from '../../scenarios/brief/result.js';
import { Target } from '../../targets/target.js';
import { COULD_NOT, paint, PASS, printError, printVerdict } from '../cli/output.js';
import { whenAskedToStop } from '../cli/signals.js';
import { describeBrief, openBriefs } from '../qa/briefs.js';
import { flagsOf, jobsOf, shardOf, type QaOptions } from '../qa/options.js';
import { statusLine } from '../qa/status-line.js';

type Checked = JunitCase & { print: () => number };

export default async function qa(options: QaOptions, allTargets: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const { paths, secrets, env, settings } = workspace;
  const flags = flagsOf(options);
  const targets = shardOf(allTargets, options.shard).map(
    (address) => new Target(workspace, address, flags, allTargets.length === 1),
  );
  const limit = pLimit(jobsOf(options));
  const briefs = await openBriefs(
    workspace,
    targets.map(({ address }) => address),
    options,
  );
  // An agent has a process group of its own, which Ctrl-C does not reach.
  const stop = briefs.length > 0 ? whenAskedToStop() : undefined;
  const reports = options.report ? resolve(options.report) : join(paths.logs, `qa-${stamp()}`);
  const gate = await openGate({ executablePath: await ensureBrowser(env), settings: settings.gate });
  const status = statusLine(targets.length);

  async function check(target: Target, index: number): Promise<Checked> {
    const { address } = target;
    const began = performance.now();
    const summary = () => ({ target: mask(address, secrets), seconds: (performance.now() - began) / 1000 });
    const evidenceDir = targets.length === 1 ? reports : join(reports, folderFor(address, index));
    try {
      const onProgress = (text: string): void => status.doing(summary().target, text);
      const checking = target.use({ stop, onProgress }, (own) => {
        const how = { ...own, basePath: options.basePath, evidenceDir, onProgress, onWarning: console.error };
        return briefs[index]?.check(gate, address, { ...how, stop }) ?? gate.check(address, how);
      });
      const result = maskAll<BriefedResult>(await checking, secrets);
      const { verdict, findings, coverage, brief, snapshots } = result;
      const line = {
        target: result.target,
        verdict,
        findings,
        coverage,
        brief,
        snapshots,
        report: await writeRunReport(result, evidenceDir, console.error),
      };
      return { ...summary(), findings, print: () => printResult(line, options.json) };
    } catch (error) {
      if (error instanceof Error) error.message = mask(error.message, secrets);
      return { ...summary(), findings: [], trouble: messageOf(error), print: () => (printError(error), COULD_NOT) };
    } finally {
      status.done();
    }
  }

  try {
    const cases: Checked[] = [];
    let exitCode = PASS;
    for (const checking of targets.map((target, index) => limit(check, target, index))) {
      const checked = await checking;
      status.clear();
      exitCode = Math.max(exitCode, checked.print());
      cases.push(checked);
    }
    if (options.junit) {
      mkdirSync(dirname(resolve(options.junit)), { recursive: true });
      writeFileSync(options.junit, renderJunit(cases));
    }
    return exitCode;
  } finally {
    await gate.close();
  }
}

function printResult(
  result: Pick<BriefedResult, 'target' | 'verdict' | 'findings' | 'coverage' | 'brief' | 'snapshots'> & {
    report: string;
  },
  json = false,
): number {
  const exitCode = printVerdict(result, json);
  if (json) return exitCode;
  const { actions, states, controls, code, outOfBudget, notReached } = result.coverage;
  const share = code === null ? '' : `, ${Math.round(code * 100)}% of the code`;
  const lines = [
    `${actions} actions, ${states} ${states === 1 ? 'state' : 'states'}, ${controls.tried} of ${controls.found} controls${share}`,
  ];
  if (outOfBudget)
    lines.push(
      `The budget ran out.${notReached.length > 0 ? ` Not reached: ${oneLine(notReached.slice(0, 5).join(', '))}` : ''}`,
    );
  if (result.brief) lines.push(describeBrief(result.brief));
  if (result.snapshots) {
    const { folder, compared, saved } = result.snapshots;
    lines.push(`Snapshots: ${compared} compared, ${saved} saved, in ${folder}`);
  }
  for (const line of [...lines, `Report: ${result.report}`]) console.log(paint('dim', `  ${line}`));
  return exitCode;
}

/** Shaped like the id of a run, so that old reports are pruned with old logs. */
function stamp(): string {
  return `${new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}-${randomBytes(2).toString('hex')}`;
}

function folderFor(target: string, index: number): string {
  const name = basename(target.replace(/[?#].*|^https?:\/\/([^/]*@)?/gi, '')).replace(/[^\p{L}\d]+/gu, '-');
  return `${index + 1}-${name.slice(0, 40)}`;
}

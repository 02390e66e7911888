import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import { messageOf, type Warn } from '../../config/errors.js';
import { mask } from '../../config/secrets.js';
import { openWorkspace } from '../../config/workspace.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { openGate } from '../../gate/index.js';
import { RULES } from '../../gate/rules/shared/registry.js';
import type { CheckedTarget } from '../../report/run/checked.js';
import { writeRunReport } from '../../report/run/index.js';
import { TargetCheck } from '../../targets/check.js';
import { COULD_NOT, outputOf, PASS, printError } from '../output.js';
import { whenAskedToStop } from '../signals.js';
import { openBriefs } from '../../library/briefs.js';
import { writeCiFiles } from '../qa/ci-files.js';
import { flagsOf, jobsOf, shardOf, type QaOptions } from '../qa/options.js';
import { printResult } from '../qa/print.js';
import { reportDirOf } from '../scenarios/options.js';
import { statusLine } from '../qa/status-line.js';

type Checked = CheckedTarget & { print: () => number };

/** The rules' rows of the docs, without their links. */
const DESCRIPTIONS = new Map(
  RULES.map(({ name, docs }) => [name, `Reported when ${docs.when.replace(/\[([^\]]+)\]\([^)]*\)/g, '$1')}.`]),
);

export default async function qa(options: QaOptions, allTargets: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const { secrets, env, settings } = workspace;
  const output = outputOf(options, workspace);
  const { language } = output;
  const onWarning: Warn = (text) => console.error(text[language]);
  const flags = flagsOf(options);
  const addresses = shardOf(allTargets, options.shard);
  const targets = addresses.map((address) => {
    const beside = allTargets.filter((other) => other !== address);
    return new TargetCheck(workspace, address, flags, { beside });
  });
  const limit = pLimit(jobsOf(options));
  const briefs = await openBriefs(workspace, addresses, options);
  // An agent and a started app have process groups of their own, which Ctrl-C does not reach.
  const starts = targets.some(({ target }) => target.workspace.settings.gate.start);
  const stop = briefs.length > 0 || starts ? whenAskedToStop() : undefined;
  const reports = reportDirOf(options, workspace, 'qa');
  const gate = await openGate({ executablePath: await ensureBrowser(env), settings: settings.gate });
  const status = statusLine(targets.length, language);

  async function check(checking: TargetCheck, index: number): Promise<Checked> {
    const { address } = checking.target;
    const began = performance.now();
    const summary = () => ({ target: mask(address, secrets), seconds: (performance.now() - began) / 1000 });
    const evidenceDir = targets.length === 1 ? reports : join(reports, folderFor(address, index));
    try {
      const { result } = await checking.run(gate, {
        ...{ stop, evidenceDir, brief: briefs[index], basePath: options.basePath },
        onProgress: (text) => status.doing(summary().target, text[language]),
        onWarning,
      });
      const report = await writeRunReport(result, evidenceDir, settings.language, onWarning);
      const { findings, baseline } = result;
      return { ...summary(), findings, baseline, print: () => printResult(result, report, output) };
    } catch (error) {
      if (error instanceof Error) error.message = mask(error.message, secrets);
      return {
        ...summary(),
        findings: [],
        trouble: messageOf(error),
        print: () => (printError(error, language), COULD_NOT),
      };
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
    writeCiFiles(options, cases, { name: 'Cyclegate', descriptions: DESCRIPTIONS });
    return exitCode;
  } finally {
    await gate.close();
  }
}

function folderFor(target: string, index: number): string {
  const name = basename(target.replace(/[?#].*|^https?:\/\/([^/]*@)?/gi, '')).replace(/[^\p{L}\d]+/gu, '-');
  return `${index + 1}-${name.slice(0, 40)}`;
}

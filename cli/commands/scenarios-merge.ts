import { openWorkspace } from '../../config/workspace.js';
import { mergeShards } from '../../scenarios/merge.js';
import { outputOf } from '../output.js';
import { listOf, reportDirOf, type TargetOptions } from '../scenarios/options.js';
import { printOutcome, scenarioListener } from '../scenarios/print.js';

export default async function scenariosMerge(
  options: TargetOptions & { reporter?: string },
  folders: string[],
): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const output = outputOf(options, workspace);
  const [reportDir, reporters] = [reportDirOf(options, workspace, 'scenarios'), listOf(options.reporter ?? 'html')];
  const outcome = await mergeShards(folders, {
    workspace,
    reportDir,
    reporters,
    onEvent: scenarioListener(output, reporters),
  });
  return printOutcome(outcome, reportDir, output);
}

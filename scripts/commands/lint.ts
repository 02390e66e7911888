import { openWorkspace } from '../../config/workspace.js';
import { verdictOf } from '../../gate/findings.js';
import { lintTarget } from '../../gate/lint/target.js';
import { COULD_NOT, printError, printVerdict } from '../cli/output.js';
import type { CommonOptions } from '../cli/command.js';

export default function lint(options: CommonOptions, targets: string[]): number {
  const workspace = openWorkspace(options.workspace);
  const exitCodes = targets.map((target) => {
    try {
      const findings = lintTarget(target, workspace);
      const result = { target, verdict: verdictOf(findings), findings, coverage: {} };
      return printVerdict(result, options.json);
    } catch (error) {
      printError(error);
      return COULD_NOT;
    }
  });
  return Math.max(...exitCodes);
}

import { messageOf } from '../../config/errors.js';
import { maskAll } from '../../config/secrets.js';
import { openWorkspace } from '../../config/workspace.js';
import { verdictOf } from '../../gate/findings.js';
import { lintTarget } from '../../gate/lint/target.js';
import type { CheckedTarget } from '../../report/run/checked.js';
import { withFingerprints } from '../../targets/fingerprints.js';
import { COULD_NOT, outputOf, printError, printVerdict } from '../output.js';
import type { CommonOptions } from '../command.js';
import { writeCiFiles, type CiOptions } from '../qa/ci-files.js';

export default function lint(options: CommonOptions & CiOptions, targets: string[]): number {
  const workspace = openWorkspace(options.workspace);
  const output = outputOf(options, workspace);
  const checked: CheckedTarget[] = [];
  const exitCodes = targets.map((target) => {
    try {
      const findings = lintTarget(target, workspace);
      checked.push({ target, seconds: 0, findings: withFingerprints(findings) });
      const result = { target, verdict: verdictOf(findings), findings, coverage: {} };
      return printVerdict(result, output);
    } catch (error) {
      checked.push({ target, seconds: 0, findings: [], trouble: messageOf(error) });
      printError(error, output.language);
      return COULD_NOT;
    }
  });
  writeCiFiles(options, maskAll(checked, workspace.secrets), { name: 'Cyclegate lint' });
  return Math.max(...exitCodes);
}

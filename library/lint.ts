import { maskAll } from '../config/secrets.js';
import { openWorkspace } from '../config/workspace.js';
import { verdictOf } from '../gate/findings.js';
import { lintTarget } from '../gate/lint/target.js';
import { inLanguage } from '../language/translations.js';
import type { CheckResult, LintOptions } from './api.js';
import { masked } from './masked.js';

export function lintIn(target: string, options: LintOptions): CheckResult {
  const workspace = openWorkspace(options.workspace);
  try {
    const findings = inLanguage(lintTarget(target, workspace), 'en');
    return maskAll({ target, verdict: verdictOf(findings), findings }, workspace.secrets);
  } catch (error) {
    throw masked(error, workspace);
  }
}

// The files that a CI system reads: JUnit, SARIF and a summary.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf, UserError } from '../../config/errors.js';
import { packageVersion } from '../../config/package-version.js';
import type { CheckedTarget } from '../../report/run/checked.js';
import { renderJunit } from '../../report/run/junit.js';
import { renderSarif, type SarifTool } from '../../report/run/sarif.js';
import { renderSummary } from '../../report/run/summary.js';
import { nameOf, withoutPort } from '../../targets/baseline/names.js';

export interface CiOptions {
  junit?: string;
  sarif?: string;
  summary?: string;
}

export function writeCiFiles(
  { junit, sarif, summary }: CiOptions,
  checked: readonly CheckedTarget[],
  tool: Pick<SarifTool, 'name' | 'descriptions'>,
): void {
  const stableName = (target: string) => withoutPort(nameOf(target, '.'));
  if (junit !== undefined) write('--junit', junit, renderJunit(checked));
  if (sarif !== undefined)
    write('--sarif', sarif, renderSarif(checked, { ...tool, version: packageVersion(), nameOf: stableName }));
  // Other commands of the same step may have written to it.
  if (summary !== undefined) write('--summary', summary, renderSummary(checked), 'a');
}

function write(flag: string, path: string, text: string, mode = 'w'): void {
  try {
    mkdirSync(dirname(resolve(path)), { recursive: true });
    writeFileSync(path, text, { flag: mode });
  } catch (error) {
    throw new UserError(`Cannot write "${path}": ${messageOf(error)}`, `Give ${flag} a file that can be written.`);
  }
}

// A page that is about to be published may need a repair, which takes more of the result than its findings.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GateResult } from '../gate/result.js';

const NAME = 'result.json';

export function leaveResult(evidenceDir: string, result: GateResult): void {
  mkdirSync(evidenceDir, { recursive: true });
  writeFileSync(join(evidenceDir, NAME), JSON.stringify(result));
}

/** Removes the file, since nothing has masked it. */
export function takeResult(evidenceDir: string): GateResult | undefined {
  const path = join(evidenceDir, NAME);
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  rmSync(path);
  return JSON.parse(text) as GateResult;
}

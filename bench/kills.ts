import { deepEqual } from 'node:assert/strict';
import { messageOf } from '../config/errors.js';
import { CELLS, expectedHeadlines, playCell } from '../tests/support/kill-matrix.js';
import type { Figure } from './measure.js';

export default async function kills(): Promise<Figure[]> {
  let failed = 0;
  for (const [stage, victim] of CELLS) {
    try {
      const headlines = await playCell(stage, victim);
      deepEqual(headlines, expectedHeadlines(stage, victim));
      console.log(`  ${stage.padEnd(10)} ${victim.padEnd(9)} ${headlines.join(', then ')}`);
    } catch (error) {
      failed++;
      console.log(`  ${stage.padEnd(10)} ${victim.padEnd(9)} FAILED: ${messageOf(error)}`);
    }
  }
  return [
    { what: 'cells', value: CELLS.length },
    { what: 'cells that failed', value: failed, atMost: 0 },
  ];
}

// What both drivers of browsers need of the script in scenarios/page/.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../../config/package-root.js';

const LONGEST_SETTLING_MS = 3000;
const POLL_MS = 20;

export const PAGE_SCRIPT = readFileSync(join(packageRoot, 'dist/scenarios/page.bundle.js'), 'utf8');

/** Waits for the page's short timers and its requests, and once more for those that they set off. */
export async function settlePage(
  timersLeft: () => Promise<number | undefined>,
  isLoading: () => Promise<boolean> | boolean,
): Promise<void> {
  const deadline = performance.now() + LONGEST_SETTLING_MS;
  for (let round = 0; round < 2; round++) {
    // A page that is being replaced cannot say.
    const left = (await timersLeft()) ?? 5 * POLL_MS;
    if (left === 0 && !(await isLoading())) return;
    await sleep(Math.max(0, Math.min(left + POLL_MS, deadline - performance.now())));
    while ((await isLoading()) && performance.now() < deadline) await sleep(POLL_MS);
  }
}

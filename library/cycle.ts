import { join } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../config/errors.js';
import { packageRoot } from '../config/package-root.js';
import { lastWords } from '../config/text.js';
import type { CycleOptions, CycleResult } from './api.js';

/** In a process of its own: a wrapper that is past its deadline gets killed, and that must not be the caller. */
export async function runWrapper(options: CycleOptions): Promise<CycleResult> {
  const { workspace, date, force, dryRun, signal, onProgress } = options;
  signal?.throwIfAborted();
  const flags = [
    ...(workspace === undefined ? [] : [`--workspace=${workspace}`]),
    ...(date === undefined ? [] : [`--date=${date}`]),
    ...(force ? ['--force'] : []),
    ...(dryRun ? ['--dry-run'] : []),
  ];
  const wrapper = execa(process.execPath, [join(packageRoot, 'scripts/cyclegate.mjs'), 'run', '--json', ...flags], {
    stdin: 'ignore',
    reject: false,
    cancelSignal: signal,
    // It needs a moment to announce its ending.
    forceKillAfterDelay: false,
  });
  try {
    for await (const line of wrapper.iterable({ from: 'stderr' })) if (line.trim()) onProgress?.(line.trim());
  } finally {
    await wrapper;
  }
  const { stdout, stderr } = await wrapper;
  if (stdout.startsWith('{')) return JSON.parse(stdout) as CycleResult;
  signal?.throwIfAborted();
  throw new UserError(`The run gave no ending. ${lastWords(stderr)}`.trim(), 'See "cyclegate doctor".');
}

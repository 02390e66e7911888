import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { UserError } from '../config/errors.js';

/** Time for the gate to report the death itself, or to start another browser. */
const GRACE_MS = 5000;

/** Playwright never answers a call that was opening a tab when the browser died. Without this, only the stage's deadline would end it. */
export async function unlessBrowserDies<T>(executablePath: string, work: () => Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  let giveUp: (error: Error) => void;
  const died = new Promise<never>((_, reject) => (giveUp = reject));

  function onChild(message: unknown): void {
    const { process: child } = message as { process: ChildProcess };
    child.once('spawn', () => {
      if (child.spawnfile !== executablePath) return;
      clearTimeout(timer);
      child.once('exit', (code, signal) => {
        const error = new UserError(
          `The browser died (exit ${signal ?? code}).`,
          'Run again. If it repeats, check the memory.',
        );
        if (code !== 0) timer = setTimeout(() => giveUp(error), GRACE_MS);
      });
    });
  }

  subscribe('child_process', onChild);
  try {
    return await Promise.race([work(), died]);
  } finally {
    unsubscribe('child_process', onChild);
    clearTimeout(timer);
  }
}

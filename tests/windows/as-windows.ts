import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folderWith } from '../support/fixtures.js';

/** Until the test ends, the code takes this system for Windows. `programs` are shell scripts by their path in System32. */
export function asWindows(programs: Record<string, string> = {}) {
  const files = Object.entries(programs).map(([path, body]) => [`System32/${path}`, `#!/bin/sh\n${body}\n`]);
  const root = folderWith(Object.fromEntries(files));
  for (const [path] of files) chmodSync(join(root, path), 0o755);
  if (files.length > 0) vi.stubEnv('SystemRoot', root);
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  onTestFinished(() => {
    Object.defineProperty(process, 'platform', { value: platform });
    vi.unstubAllEnvs();
  });
  return root;
}

export const POWERSHELL = 'WindowsPowerShell/v1.0/powershell.exe';

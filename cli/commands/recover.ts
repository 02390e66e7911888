import { openWorkspace } from '../../config/workspace.js';
import { continuationOfAbort } from '../../store/continuations.js';
import type { CommonOptions } from '../command.js';
import { wrapAndReport } from './run.js';

export default function recover(options: CommonOptions & { force?: boolean }, [runId]: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const { repair } = workspace.settings;
  repair.attempts = Math.max(1, repair.attempts);
  return wrapAndReport(
    { workspace, force: options.force, continuation: continuationOfAbort(workspace, runId) },
    options,
  );
}

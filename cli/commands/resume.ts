import { openWorkspace } from '../../config/workspace.js';
import { continuationOfPause } from '../../store/continuations.js';
import type { CommonOptions } from '../command.js';
import { wrapAndReport } from './run.js';

interface Options extends CommonOptions {
  next?: boolean;
  force?: boolean;
}

export default function resume(options: Options, [runId]: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  return wrapAndReport(
    { workspace, force: options.force, continuation: continuationOfPause(workspace, runId, options) },
    options,
  );
}

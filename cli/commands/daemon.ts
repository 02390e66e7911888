import { UserError } from '../../config/errors.js';
import { maskAll } from '../../config/secrets.js';
import { requireSettingsFile, salvageWorkspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import { takeLock } from '../../store/lock.js';
import { outputOf } from '../output.js';
import { progressListener } from '../progress.js';
import { whenAskedToStop } from '../signals.js';
import type { CommonOptions } from '../command.js';
import { Daemon } from '../../daemon/index.js';
import { runAndReport } from './run.js';

/** "status" holds the lock for a moment, to see whether a daemon runs. */
const LOCK_WAIT_MS = 1000;

export default async function daemon(options: CommonOptions): Promise<number> {
  const { workspace, fault } = salvageWorkspace(options.workspace);
  requireSettingsFile(workspace);
  // Started at boot, a daemon that only printed this would fail in silence.
  if (fault) return runAndReport(options, fault);

  const stop = whenAskedToStop();
  const release = await takeLock(workspace, 'daemon', LOCK_WAIT_MS);
  if (!release) throw new UserError(say.terminal.daemonRuns(workspace.root), say.terminal.stopOtherDaemon);
  const listen = progressListener(outputOf(options, workspace));
  await new Daemon(
    workspace,
    options.json ? ['--json'] : [],
    (event) => listen(maskAll(event, workspace.secrets)),
    stop,
  ).run();
  release();
  return 0;
}

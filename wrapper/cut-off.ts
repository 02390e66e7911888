import { existsSync, statSync } from 'node:fs';
import { closeRun } from '../alerts/announce.js';
import type { AlertKeys } from '../alerts/wording.js';
import { wallTime } from '../config/calendar.js';
import { timeZoneOf } from '../config/settings.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { withTranslations } from '../language/translations.js';
import { warnerOf, type Emit } from '../store/events.js';
import { removeFile } from '../store/file-moves.js';
import { findInHistory } from '../store/history.js';
import { recordOf } from '../store/run-record.js';
import { killRunProcesses, removeScratch } from '../store/scratch.js';
import { openRunIds, openRuns, type OpenRun } from '../store/unfinished.js';
import { rescueIfUnreadable, unreadableFolder } from '../store/unreadable.js';

/** Gives an ending, once, to each run that died with its wrapper. Call it only while holding the run lock. */
export async function closeCutOffRuns(workspace: Workspace<AlertKeys>, emit: Emit, evicted?: string): Promise<void> {
  const [open, warn] = [openRuns(workspace), warnerOf(emit)];
  for (const runId of openRunIds(workspace)) {
    const run = open.read(runId) ?? damaged(workspace, runId);
    rescueIfUnreadable(open.pathOf(runId), open.schema, unreadableFolder(workspace));
    await killRunProcesses(run.scratch, new Date(run.startedAt), { warn });
    removeScratch(run.scratch, warn);
    // Left by a launcher that outlived the wrapper and has already sent the alert.
    const announced = open.pathOf(run.runId).replace(/json$/, 'announced');
    if (findInHistory(workspace, run.runId)) {
      open.remove(run.runId);
    } else {
      const reason = run.runId === evicted ? say.cycle.heldLockTooLong(run.runId) : say.cycle.cutOff(run.runId);
      warn(reason);
      const record = recordOf(run, {
        outcome: 'crashed',
        stage: run.stage,
        exit: 'unknown',
        ...withTranslations({ reason }),
      });
      closeRun(workspace, record, emit, { silently: run.dryRun || existsSync(announced) });
    }
    removeFile(announced);
  }
}

/** A record that cannot be read still says that a run was cut off, and its time says when. */
function damaged(workspace: Workspace<'schedule'>, runId: string): OpenRun {
  const written = statSync(openRuns(workspace).pathOf(runId), { throwIfNoEntry: false })?.mtime ?? new Date();
  const date = wallTime(written, timeZoneOf(workspace.settings)).slice(0, 10);
  return {
    runId,
    date,
    startedAt: written.toISOString(),
    agent: 'unknown',
    dryRun: false,
    missedDays: [],
    stage: null,
    scratch: '',
  };
}

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { outbox } from '../alerts/outbox.js';
import { describeLeftAlone } from '../alerts/wording.js';
import { couldNot } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { CATALOG } from '../publish/catalog.js';
import { unreadableHeals } from '../scenarios/heals.js';
import { unreadableSteps } from '../scenarios/learned.js';
import { unreadableNeighbours } from '../scenarios/neighbours.js';
import { unreadableCritiques } from '../store/critiques.js';
import type { Emit } from '../store/events.js';
import { isAttempt, readRecentHistory, unreadableHistory } from '../store/history.js';
import { untoldChanges } from '../store/left-alone.js';
import { unreadableLessons } from '../store/lessons.js';
import { ifPresent } from '../store/records.js';
import { pageSchema, type Ending, type LeftAlone } from '../store/run-record.js';
import { openRuns, waitingPages } from '../store/unfinished.js';
import { scanCache, unreadable, unreadableFolder, unreadableLines } from '../store/unreadable.js';

/** All that is stored in memory/ and in the site's list of pages, and cannot be read. */
export function findUnreadable(workspace: Workspace): LeftAlone[] {
  const rescued = unreadableFolder(workspace);
  const files = [
    ...[outbox, openRuns, waitingPages, untoldChanges].flatMap((folder) => folder(workspace).unreadablePaths()),
    ...(ifPresent(() => readdirSync(rescued, { withFileTypes: true })) ?? []).flatMap((entry) =>
      entry.isFile() ? join(rescued, entry.name) : [],
    ),
  ];
  return [
    ...unreadableLines(join(workspace.paths.site, CATALOG), pageSchema, scanCache(workspace, 'pages')),
    ...[
      unreadableHistory,
      unreadableCritiques,
      unreadableLessons,
      unreadableHeals,
      unreadableNeighbours,
      unreadableSteps,
    ].flatMap((find) => find(workspace)),
    ...files.map((path) => unreadable(path)),
  ];
}

/** Every run warns of all of it. The message names only what no recent one has, so that a torn line does not nag. */
export function withUnreadable(ending: Ending, workspace: Workspace, emit: Emit): Ending {
  try {
    const found = findUnreadable(workspace);
    for (const one of found) emit({ type: 'warning', text: describeLeftAlone(one) });
    if (found.length === 0 || ending.outcome === 'skipped') return ending;
    const told = readRecentHistory(workspace).flatMap((record) => (isAttempt(record) && record.leftAlone) || []);
    const leftAlone = found.filter(({ digest }) => !told.some((earlier) => earlier.digest === digest));
    return leftAlone.length > 0 ? { ...ending, leftAlone } : ending;
  } catch (error) {
    emit({ type: 'warning', text: couldNot(say.cycle.lookForDamage, error) });
    return ending;
  }
}

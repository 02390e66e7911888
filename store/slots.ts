import { join } from 'node:path';
import { z } from 'zod';
import { addDays, wallTime } from '../config/calendar.js';
import { slotsOf } from '../config/cron.js';
import { timeZoneOf } from '../config/settings.js';
import type { Workspace } from '../config/workspace.js';
import { isAttempt, readRecentHistory } from './history.js';
import { readRecord, writeRecord } from './records.js';
import { rescueIfUnreadable, unreadableFolder } from './unreadable.js';

const slotSchema = z.object({ slot: z.string() });
const slotFile = ({ paths }: Workspace) => join(paths.memory, 'slot.json');

/**
 * The latest slot, if nothing has run for it. However many were missed, that makes one catch-up.
 * Slots are wall times, so the hour that daylight saving skips is caught up and the hour it repeats runs once.
 */
export function findDueSlot(workspace: Workspace<'schedule'>, instant = new Date()): string | undefined {
  const timeZone = timeZoneOf(workspace.settings);
  const now = wallTime(instant, timeZone);
  const slot = slotsOf(workspace.settings.schedule.cron).latestUntil(now);
  if (slot === undefined) return undefined;
  // What a clock wrote while it was set far ahead must not silence the schedule.
  const covers = (time = '') => time >= slot && time < addDays(now.slice(0, 10), 2);

  const claimed = readRecord(slotFile(workspace), slotSchema)?.slot;
  if (covers(claimed)) return undefined;
  const lastRun = readRecentHistory(workspace).findLast(isAttempt);
  if (!claimed && !lastRun) return slot.slice(0, 10) === now.slice(0, 10) ? slot : undefined;
  const ranByHand = !claimed && lastRun && covers(wallTime(new Date(lastRun.startedAt), timeZone));
  return ranByHand ? undefined : slot;
}

/** Written before the run starts, so that no restart can give a slot a second one. */
export function claimSlot(workspace: Workspace, slot: string): void {
  rescueIfUnreadable(slotFile(workspace), slotSchema, unreadableFolder(workspace));
  writeRecord(slotFile(workspace), { slot });
}

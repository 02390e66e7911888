import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { RecordFolder } from '../store/records.js';
import { messageSchema, type Message } from './message.js';

// run-cycle.sh and run-cycle.ps1 write this shape too.
const alertSchema = z.object({
  runId: z.string(),
  queuedAt: z.number(),
  message: messageSchema,
  /** Why the last try failed. */
  problem: z.string().optional(),
});

export type Alert = z.infer<typeof alertSchema>;

export function outbox({ paths }: Workspace): RecordFolder<Alert> {
  return new RecordFolder(join(paths.memory, 'outbox'), alertSchema);
}

/** Oldest first. A file that cannot be read is left alone and named, and holds up nothing. */
export function readOutbox(workspace: Workspace): { alerts: Alert[]; unreadable: string[] } {
  const folder = outbox(workspace);
  const alerts: Alert[] = [];
  const unreadable: string[] = [];
  try {
    for (const runId of folder.ids()) {
      try {
        const alert = folder.read(runId);
        if (alert) alerts.push(alert);
        else if (folder.ids().includes(runId)) unreadable.push(`${folder.pathOf(runId)} is damaged.`);
      } catch (error) {
        unreadable.push(messageOf(error));
      }
    }
  } catch (error) {
    unreadable.push(messageOf(error));
  }
  return { alerts: alerts.sort((a, b) => a.queuedAt - b.queuedAt), unreadable };
}

/** Last in line, even if the clock was set back. */
export function newAlert(workspace: Workspace, runId: string, message: Message): Alert {
  const last = readOutbox(workspace).alerts.at(-1)?.queuedAt ?? 0;
  return { runId, queuedAt: Math.max(Date.now(), last + 1), message };
}

import { join } from 'node:path';
import { z } from 'zod';
import { textOf } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { RecordFolder } from '../store/records.js';
import { messageSchema, type Message } from './message.js';

// run-cycle.sh and run-cycle.ps1 write this shape too.
const alertSchema = z.object({
  runId: z.string(),
  queuedAt: z.number(),
  message: messageSchema,
  /** Why the last try failed. */
  problem: z.string().optional(),
  translations: z.record(z.string(), z.object({ problem: z.string() }).partial()).optional(),
});

export type Alert = z.infer<typeof alertSchema>;

export function outbox({ paths }: Workspace): RecordFolder<Alert> {
  return new RecordFolder(join(paths.memory, 'outbox'), alertSchema);
}

/** Oldest first. A file that cannot be read is left alone and named, and holds up nothing. */
export function readOutbox(workspace: Workspace): { alerts: Alert[]; unreadable: Text[] } {
  const folder = outbox(workspace);
  const alerts: Alert[] = [];
  const unreadable: Text[] = [];
  try {
    for (const runId of folder.ids()) {
      try {
        const alert = folder.read(runId);
        if (alert) alerts.push(alert);
        else if (folder.ids().includes(runId)) unreadable.push(say.delivery.damaged(folder.pathOf(runId)));
      } catch (error) {
        unreadable.push(textOf(error));
      }
    }
  } catch (error) {
    unreadable.push(textOf(error));
  }
  return { alerts: alerts.sort((a, b) => a.queuedAt - b.queuedAt), unreadable };
}

/** Last in line, even if the clock was set back. */
export function newAlert(workspace: Workspace, runId: string, message: Message): Alert {
  const last = readOutbox(workspace).alerts.at(-1)?.queuedAt ?? 0;
  return { runId, queuedAt: Math.max(Date.now(), last + 1), message };
}

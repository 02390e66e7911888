// What a run writes down before it acts, so that another can finish or undo it after a power loss.
import { join } from 'node:path';
import { z } from 'zod';
import type { Workspace } from '../config/workspace.js';
import { RecordFolder } from './records.js';
import { isRunId, pageSchema, runStartSchema } from './run-record.js';

const openRun = runStartSchema.extend({ stage: z.string().nullable(), scratch: z.string() });

const waitingPage = z.object({
  runId: z.string(),
  page: pageSchema,
  /** The git tree of the page as it passed. */
  tree: z.string(),
  /** The site's other files that the commit writes. */
  alongside: z.array(z.string()),
  /** The commit that it was built on, or null for the first. */
  parent: z.string().nullable().optional(),
  /** Once the commit is made and the user's index has it, whatever happens to the page is a person's doing. */
  committed: z.boolean().optional(),
});

export type OpenRun = z.infer<typeof openRun>;
export type WaitingPage = z.infer<typeof waitingPage>;

/** Runs that began and have no ending yet. */
export function openRuns({ paths }: Workspace): RecordFolder<OpenRun> {
  return new RecordFolder(join(paths.memory, 'running'), openRun);
}

/** A damaged record still stands for a run if it has a run's name. Any other file is a person's. */
export function openRunIds(workspace: Workspace): string[] {
  const open = openRuns(workspace);
  return open.ids().filter((id) => isRunId(id) || open.read(id));
}

/** Pages from just before their commit until their tier 1 message is in the outbox. */
export function waitingPages({ paths }: Workspace): RecordFolder<WaitingPage> {
  return new RecordFolder(join(paths.memory, 'waiting'), waitingPage);
}

import { join } from 'node:path';
import { z } from 'zod';
import type { Workspace } from '../config/workspace.js';
import { RecordFolder } from './records.js';
import { leftAloneSchema, type LeftAlone } from './run-record.js';

/** Waiting pages that a person has changed or removed, until a message says so. Each is named after the run that made it. */
export function untoldChanges({ paths }: Workspace): RecordFolder<LeftAlone & { runId: string }> {
  return new RecordFolder(join(paths.memory, 'left-alone'), leftAloneSchema.extend({ runId: z.string() }));
}

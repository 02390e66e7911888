// Changes of looks that a run found, and the approval of them.
import { z } from 'zod';
import { UserError } from '../../config/errors.js';
import { parseJson } from '../../config/json.js';
import type { Workspace } from '../../config/workspace.js';
import { approve, readPending, type Pending } from '../../gate/snapshots/approval.js';
import { say } from '../../language/say.js';
import { ifKept } from './evidence.js';
import { locate, namesIn, type Place } from './folders.js';
import { orElse } from './tolerance.js';

const PART = /^target-\d+$/;

const approvalSchema = z.strictObject({
  run: z.string(),
  part: z.string().regex(PART).optional(),
  version: z.string(),
});

export type Approval = z.infer<typeof approvalSchema>;

type Change = Pending['changes'][number];

export interface SnapshotReview {
  target: string;
  state: Pending['state'];
  /** What the button sends. */
  approval: Approval;
  changes: (Omit<Change, 'pictures'> & { pictures: Partial<Record<keyof Change['pictures'], Place>> })[];
}

export function reviewsOf(workspace: Workspace, run: string): SnapshotReview[] {
  const parts = namesIn(workspace, ['logs', run]).filter((name) => PART.test(name));
  return [undefined, ...parts.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))].flatMap((part) => {
    const place = placeOf({ run, part });
    const folder = locate(workspace, place);
    const pending = folder && orElse(undefined, () => readPending(workspace.root, folder));
    if (!pending) return [];
    const find = (name?: string) => (name ? ifKept(workspace, [...place, name]) : undefined);
    const changes = pending.changes.map(({ pictures: { before, after, difference }, ...change }) => ({
      ...change,
      pictures: { before: find(before), after: find(after), difference: find(difference) },
    }));
    return { target: pending.target, state: pending.state, approval: { run, part, version: pending.version }, changes };
  });
}

/** Returns the id of the run. Throws UserError if the request is unusable, or its pictures cannot be approved. */
export function approveSnapshots(workspace: Workspace<'language'>, request: string): string {
  const approval = approvalSchema.safeParse(parseJson(request)).data;
  const folder = approval && locate(workspace, placeOf(approval));
  if (!approval || !folder) throw new UserError(say.requests.noPictures, say.requests.useTheButton);
  approve(workspace.root, folder, approval.version, (text) => console.error(text[workspace.settings.language]));
  return approval.run;
}

function placeOf({ run, part }: Pick<Approval, 'run' | 'part'>): Place {
  return ['logs', run, ...(part ? [part] : [])];
}

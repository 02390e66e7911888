import { resolve } from 'node:path';
import { z } from 'zod';

const text = z.string().trim().min(1);

/** What `gate` sets for all targets, and an entry of `targets` for one. None has a default, so that it can be inherited. */
export const targetOptions = {
  snapshots: z
    .union([text, z.literal(false)], 'must be the path of a folder, or false')
    .optional()
    .describe('As --snapshots: the folder of saved pictures to compare each screen with.'),
  updateSnapshots: z.boolean().optional().describe('As --update-snapshots: save the screens as they look now.'),
  snapshotMasks: z.array(text).max(100).optional().describe('CSS selectors of what to leave out of snapshots.'),
};

const place = text.describe('A folder, an HTML file or a URL.');
const entry = z.strictObject({ target: place, ...targetOptions });

export type TargetSettings = z.infer<typeof entry>;

export const targetsSchema = z
  .array(
    z
      .union([place, entry], 'must be a folder or a URL, or an object such as {"target": "dist", "snapshots": "shots"}')
      .transform((one): TargetSettings => (typeof one === 'string' ? { target: one } : one)),
  )
  .max(100)
  .default([])
  .describe(
    'Folders or URLs to watch, each with any settings of its own. With any, a run checks them and builds nothing.',
  );

/** Equal for two spellings of one target. A path starts at `from`. */
export function placeOf(target: string, from: string): string {
  return /^https?:\/\//i.test(target) ? target.replace(/\/$/, '') : resolve(from, target);
}

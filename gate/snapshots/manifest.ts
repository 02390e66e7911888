// The list of one target's snapshots, as it is stored beside their pictures.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { isTimeZone } from '../../config/calendar.js';
import type { Action } from '../record/action.js';
import type { Volatile } from '../record/still.js';
import type { Screen } from '../record/trail.js';

/** On each of the two devices. */
export const MOST_SCREENS = 15;

/** A picture is named after its bytes. So an update overwrites none, and each proves that Cyclegate wrote it. */
export const PICTURE_NAME = /^(phone|desktop)-[\da-f]{16}\.png$/;

const control = z.object({ key: z.string(), family: z.string(), place: z.int(), role: z.string(), name: z.string() });
const anyAction = z.looseObject({ kind: z.string(), target: control.optional(), onto: control.optional() });
const pixels = z.int().min(-1e7).max(1e7);
/** Hashes in base 36, on one line. */
const features = z.string().regex(/^[-\da-z ]*$/);

export const translatedSteps = z.record(z.string(), z.object({ steps: z.array(z.string()) }).partial()).optional();

const snapshot = z.object({
  device: z.enum(['phone', 'desktop']),
  /** The way there, for people. */
  steps: z.array(z.string()).min(1),
  translations: translatedSteps,
  picture: z.string().regex(PICTURE_NAME),
  seed: z.int(),
  actions: z.array(z.custom<Action>((action) => anyAction.safeParse(action).success)),
  /** By these the screen is known, if another way has to be found to it. */
  features,
  masks: z.array(z.string()),
  volatile: z.array(z.custom<Volatile>((entry) => /^(text|style|size|presence) \d+$/.test(String(entry)))),
  /** Where the pixels still differed between visits. */
  noise: z.array(z.tuple([pixels, pixels, pixels, pixels])),
  /** Most of the screen is left out. */
  isUnsteady: z.boolean(),
});

const renderer = z.object({
  browser: z.string(),
  platform: z.string(),
  /** A hash of how a test card is drawn, which tells one machine's fonts from another's. */
  testCard: z.string(),
});

export const manifestSchema = z.object({
  target: z.string(),
  renderer,
  /** The page's clock, which is set back to this at every visit. */
  clock: z.object({ epoch: z.int(), timeZone: z.string().refine(isTimeZone) }),
  snapshots: z
    .array(snapshot)
    .min(1)
    .max(2 * MOST_SCREENS),
  /** All that the search had come across. A screen with more than this is new. */
  known: features,
  /** There were screens that there was no room or no time for. */
  isPartial: z.boolean(),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Snapshot = z.infer<typeof snapshot>;
export type Renderer = z.infer<typeof renderer>;

export function digestOf(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

/** The same however its file is laid out. */
export function versionOf(manifest: Manifest): string {
  return digestOf(JSON.stringify(manifestSchema.parse(manifest)));
}

export function pictureName(device: Screen, png: Buffer): string {
  return `${device}-${digestOf(png)}.png`;
}

export function isIntact(name: string, png: Buffer): boolean {
  return PICTURE_NAME.test(name) && name.endsWith(`-${digestOf(png)}.png`);
}

export function packFeatures(hashes: Iterable<number>): string {
  return [...new Set(hashes)]
    .map((one) => one.toString(36))
    .sort()
    .join(' ');
}

export function unpackFeatures(packed: string): number[] {
  return packed.split(' ').flatMap((one) => (one ? parseInt(one, 36) : []));
}

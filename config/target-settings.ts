// The settings of one target: those of `gate`, then its own, then flags.
import { resolve } from 'node:path';
import { z } from 'zod';
import { say } from '../language/say.js';
import { gateOptions, type GateOptions, type GateSettings } from './gate-settings.js';
import { issueMessage } from './issue-messages.js';

const place = z.string().trim().min(1).describe('A folder, an HTML file or a URL.');
const entry = z.strictObject({ target: place, ...gateOptions.shape });

export type TargetSettings = z.infer<typeof entry>;

export const targetsSchema = z
  .array(
    z
      .union([place, entry], issueMessage(say.settings.notTarget))
      .transform((one): TargetSettings => (typeof one === 'string' ? { target: one } : one)),
  )
  .max(100)
  .default([])
  .describe(
    'Folders or URLs to watch, each with any settings of its own. With any, a run checks them and builds nothing.',
  );

interface Configured {
  root: string;
  settings: { gate: GateSettings; targets: TargetSettings[] };
}

export function isUrl(target: string): boolean {
  return /^https?:\/\//i.test(target);
}

/** Equal for two spellings of one target. A path starts at `from`. */
export function placeOf(target: string, from: string): string {
  return isUrl(target) ? target.replace(/\/$/, '') : resolve(from, target);
}

/** Every path in the result is a full one. Those of the settings start at the workspace, and those of flags here. */
export function settingsFor({ root, settings }: Configured, target: string, flags: GateOptions = {}): GateSettings {
  const own = settings.targets.find((one) => placeOf(one.target, root) === placeOf(target, '.'));
  const { target: _, ...ofTarget } = own ?? {};
  return [withFullPaths(ofTarget, root), withFullPaths(flags, '.')].reduce<GateSettings>(
    merge,
    withFullPaths(settings.gate, root),
  );
}

/** Lists and rules are added to. Any other value is replaced. */
export function merge(below: GateSettings, above: GateOptions): GateSettings {
  const given = Object.entries(above).flatMap(([key, value]): [string, unknown][] => {
    if (value === undefined) return [];
    const was = below[key as keyof GateSettings];
    return [[key, Array.isArray(was) && Array.isArray(value) ? [...new Set([...was, ...value])] : value]];
  });
  // There is one way in, and the nearer setting names it.
  const noLogin = (above.login || above.storageState) && { login: undefined, storageState: undefined };
  return { ...below, ...noLogin, ...Object.fromEntries(given), rules: { ...below.rules, ...above.rules } };
}

function withFullPaths<Options extends GateOptions>(options: Options, from: string): Options {
  const files = (['storageState', 'login', 'baseline', 'snapshots'] as const).flatMap((key): [string, string][] => {
    const path = options[key];
    return path ? [[key, resolve(from, path)]] : [];
  });
  const uploads = options.uploads?.map((path) => resolve(from, path));
  return { ...options, ...Object.fromEntries(files), ...(uploads && { uploads }) };
}

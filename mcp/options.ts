// Which options of qa an agent may give. The page under test can talk to that agent, so by default none of them
// runs a command, sends a file or a login anywhere, lifts a protection or changes what counts as a fault.
import { z } from 'zod';
import { UserError } from '../config/errors.js';
import { gateOptions } from '../config/gate-settings.js';
import { cut } from '../config/text.js';
import type { QaOptions } from '../library/api.js';

const { maxActions, maxSeconds, baseline } = gateOptions.shape;

const OPEN = {
  brief: z.string().optional().describe('The path of a file that describes the app in plain words.'),
  briefText: z.string().optional().describe('That description itself, in place of a file.'),
  snapshots: z.string().optional().describe('A folder of saved pictures to compare each screen with.'),
  updateSnapshots: z.boolean().optional().describe('Save the screens there. Only if the user wants the new looks.'),
  basePath: z.string().optional().describe('Serve a folder under this subpath, as /demos/app/.'),
  baseline,
  maxActions,
  maxSeconds,
};

/** A setting that is added later is among these until someone decides otherwise. */
const GUARDED = Object.keys(gateOptions.shape).filter((name) => !(name in OPEN));

/** The names in `mcp --trust`. */
export function trustedBy(flag: string | undefined): string[] {
  const names = flag?.split(',').map((name) => name.trim()) ?? [];
  const stray = names.find((name) => !GUARDED.includes(name));
  if (stray === undefined) return names;
  throw new UserError(`--trust does not take "${cut(stray, 80)}".`, `Choose from: ${GUARDED.join(', ')}.`);
}

export function qaShape(trusted: readonly string[]): z.ZodRawShape {
  return {
    ...OPEN,
    ...Object.fromEntries(Object.entries(gateOptions.shape).filter(([name]) => trusted.includes(name))),
  };
}

/** Refuses what it does not take, since a check that silently went without it would mislead. */
export function permitted(given: Record<string, unknown>, trusted: readonly string[]): QaOptions {
  const withheld = GUARDED.filter((name) => given[name] !== undefined && !trusted.includes(name));
  if (withheld.length > 0)
    throw new UserError(
      `Only the user can give ${withheld.join(', ')}.`,
      `Ask the user to put that in cyclegate.config.json, or to start this server with --trust ${withheld.join(',')}.`,
    );
  return Object.fromEntries(Object.entries(given).filter(([name]) => name in OPEN || trusted.includes(name)));
}

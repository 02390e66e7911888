// memory/heals.jsonl: what the finder did where a step was about to fail.
import { join } from 'node:path';
import { z } from 'zod';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { appendLine } from '../store/files.js';
import { parseLines, readText, serialize } from '../store/records.js';
import type { LeftAlone } from '../store/run-record.js';
import { unreadableLines } from '../store/unreadable.js';

const healSchema = z.object({
  /** Absent for the web. */
  platform: z.string().optional(),
  /** The page's path and its heading. */
  screen: z.string(),
  /** The step's text, without its keyword. */
  step: z.string(),
  /** Who chose another element, or that something in the way was dismissed. */
  how: z.enum(['similar', 'agent', 'person', 'dismissed']),
  /** The name that the step gave, or what the popup said. */
  from: z.string(),
  /** The name of the element that was used, or the way in which the popup was closed. */
  to: z.string(),
  area: z.string().optional(),
});

export type Heal = z.infer<typeof healSchema>;

const healsFile = ({ paths }: Workspace) => join(paths.memory, 'heals.jsonl');

/** Oldest first. */
export function readHeals(workspace: Workspace): Heal[] {
  return parseLines(readText(healsFile(workspace)), healSchema, healsFile(workspace));
}

export function unreadableHeals(workspace: Workspace): LeftAlone[] {
  return unreadableLines(healsFile(workspace), healSchema);
}

/** Gives the function that records a heal, unless it is on record already. */
export function healRecorder(workspace: Workspace, known: Heal[]): (heal: Heal) => void {
  const keyOf = ({ platform, screen, step, how, from, to }: Heal) =>
    JSON.stringify([platform, screen, step, how === 'dismissed' || from, to]);
  const recorded = new Set(known.map(keyOf));
  return (heal) => {
    if (recorded.has(keyOf(heal))) return;
    recorded.add(keyOf(heal));
    appendLine(healsFile(workspace), serialize({ ...healSchema.parse(heal), at: new Date().toISOString() }));
  };
}

export function describeHeal({ how, from, to }: Heal): Text {
  if (how === 'dismissed') return say.steps.dismissed(from, to);
  return say.steps.healed(to, from, say.steps.grounds[how]);
}

import { join } from 'node:path';
import { z } from 'zod';
import type { Workspace } from '../config/workspace.js';
import { appendLine } from './files.js';
import { parseLines, readText, serialize } from './records.js';
import type { LeftAlone } from './run-record.js';
import { scanCache, unreadableLines } from './unreadable.js';

const critiqueSchema = z.object({
  runId: z.string(),
  date: z.string(),
  title: z.string(),
  outcome: z.string(),
  critique: z.string(),
});

export type Critique = z.infer<typeof critiqueSchema>;

const critiquesFile = ({ paths }: Workspace) => join(paths.memory, 'critiques.jsonl');

export function appendCritique(workspace: Workspace, critique: Critique): void {
  appendLine(critiquesFile(workspace), serialize(critique));
}

export function unreadableCritiques(workspace: Workspace): LeftAlone[] {
  return unreadableLines(critiquesFile(workspace), critiqueSchema, scanCache(workspace, 'critiques'));
}

/** The last `count`, oldest first. Only the end of the file is parsed, with room for a few damaged lines. */
export function readCritiques(workspace: Workspace, count: number): Critique[] {
  const lines = readText(critiquesFile(workspace))
    .split('\n')
    .slice(-count - 10);
  return parseLines(lines.join('\n'), critiqueSchema, critiquesFile(workspace)).slice(-count);
}

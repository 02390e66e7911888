// memory/neighbours.jsonl: what stood beside an element while its scenario passed. None of those is its successor.
import { join } from 'node:path';
import { z } from 'zod';
import type { Workspace } from '../config/workspace.js';
import { appendLine } from '../store/files.js';
import { parseLines, readText, serialize } from '../store/records.js';
import type { LeftAlone } from '../store/run-record.js';
import { unreadableLines } from '../store/unreadable.js';
import { unrecorded, type Neighbours } from './finder/neighbours.js';

const neighboursSchema: z.ZodType<Neighbours> = z.object({
  platform: z.string().optional(),
  screen: z.string(),
  name: z.string(),
  beside: z.array(z.string()),
});

const neighboursFile = ({ paths }: Workspace) => join(paths.memory, 'neighbours.jsonl');

export function readNeighbours(workspace: Workspace): Neighbours[] {
  return parseLines(readText(neighboursFile(workspace)), neighboursSchema, neighboursFile(workspace));
}

export function unreadableNeighbours(workspace: Workspace): LeftAlone[] {
  return unreadableLines(neighboursFile(workspace), neighboursSchema);
}

/** Gives the function that records what is new in a sighting. */
export function neighbourRecorder(workspace: Workspace, known: Neighbours[]): (seen: Neighbours) => void {
  const recorded = [...known];
  return (seen) => {
    const news = unrecorded(seen, recorded);
    if (!news) return;
    recorded.push(news);
    appendLine(neighboursFile(workspace), serialize(neighboursSchema.parse(news)));
  };
}

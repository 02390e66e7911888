// memory/steps.jsonl: the steps that an agent wrote, which every later run uses with no model.
import { join } from 'node:path';
import { z } from 'zod';
import type { Workspace } from '../config/workspace.js';
import { appendLine } from '../store/files.js';
import { parseLines, readText, serialize } from '../store/records.js';
import type { LeftAlone } from '../store/run-record.js';
import { unreadableLines } from '../store/unreadable.js';

const identifier = z.string().regex(/^[A-Za-z_]\w{0,60}$/);

export const learnedStepSchema = z.object({
  /** A Cucumber Expression. */
  phrase: z.string().min(1).max(300),
  /** A name for each of the phrase's values, then one for the table or doc string if the step has one. */
  parameters: z.array(identifier).max(10).default([]),
  /** Page objects. `from` is a path from the workspace. */
  imports: z
    .array(z.object({ name: identifier, from: z.string().max(300) }))
    .max(10)
    .default([]),
  /** Statements of Playwright, with `page` and `expect` in scope. */
  code: z.string().min(1).max(5000),
});

export type LearnedStep = z.infer<typeof learnedStepSchema>;

const stepsFile = ({ paths }: Workspace) => join(paths.memory, 'steps.jsonl');

/** Of two with one phrase, the later counts. */
export function readLearnedSteps(workspace: Workspace): LearnedStep[] {
  const steps = parseLines(readText(stepsFile(workspace)), learnedStepSchema, stepsFile(workspace));
  return [...new Map(steps.map((step) => [step.phrase, step])).values()];
}

export function unreadableSteps(workspace: Workspace): LeftAlone[] {
  return unreadableLines(stepsFile(workspace), learnedStepSchema);
}

export function recordLearnedSteps(workspace: Workspace, steps: LearnedStep[]): void {
  for (const step of steps) appendLine(stepsFile(workspace), serialize(step));
}

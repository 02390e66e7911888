import { z } from 'zod';
import { filledLine, line } from './answer.js';

const MAX_SCENARIO = 4000;
/** A model that is asked to list nothing often lists one of these. */
const NOTHING = /^(|none|no|n\/a|-|없음)\.?$/i;

const score = z.number().min(1).max(5);

const ideaSchema = z.object({
  title: filledLine(200),
  summary: line(2000),
  paidTech: z
    .array(line(100))
    .default([])
    .transform((names) => names.filter((name) => !NOTHING.test(name)).slice(0, 10)),
  scores: z.object({ novelty: score, usefulness: score, feasibility: score, depth: score, mobile: score }),
  /** Gherkin. One that is too long is dropped whole, since half of it would mean something else. */
  scenario: z
    .string()
    .optional()
    .transform((text) => (text && text.length <= MAX_SCENARIO && text.trim()) || undefined),
});

export const pickAnswerSchema = z.object({ ideas: z.array(ideaSchema).min(1, 'there is no idea in it') });

export type Idea = z.infer<typeof ideaSchema>;

/** Safe as a folder on every system, in a URL and as a storage key. */
export function slugOf(title: string): string {
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/[a-z0-9]+/g) ?? ['app'];
  return words.join('-').slice(0, 48).replace(/-$/, '');
}

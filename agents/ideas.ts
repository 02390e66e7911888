import { z } from 'zod';
import { cut, oneLine } from '../config/text.js';

const MAX_SCENARIO = 4000;

const line = (limit: number) => z.string().transform((text) => cut(oneLine(text), limit));
const score = z.number().min(1).max(5);

const ideaSchema = z.object({
  title: line(200).pipe(z.string().min(1, 'the title is empty')),
  summary: line(2000),
  paidTech: z
    .array(line(100))
    .default([])
    .transform((names) => names.filter(Boolean).slice(0, 10)),
  scores: z.object({ novelty: score, usefulness: score, feasibility: score, depth: score, mobile: score }),
  /** Gherkin. One that is too long is dropped whole, since half of it would mean something else. */
  scenario: z
    .string()
    .nullish()
    .transform((text) => (text && text.length <= MAX_SCENARIO && text.trim()) || undefined),
});

export const pickAnswerSchema = z.object({ ideas: z.array(ideaSchema).min(1, 'there is no idea in it') });

export type Idea = z.infer<typeof ideaSchema>;

/** The highest total. Of equals, the one that the agent named first. */
export function bestOf(ideas: Idea[]): Idea {
  const total = ({ scores }: Idea) => Object.values(scores).reduce((sum, value) => sum + value);
  return ideas.reduce((best, idea) => (total(idea) > total(best) ? idea : best));
}

/** Safe as a folder on every system, in a URL and as a storage key. */
export function slugOf(title: string): string {
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/[a-z0-9]+/g) ?? ['app'];
  return words.join('-').slice(0, 48).replace(/-$/, '');
}

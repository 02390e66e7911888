import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../config/package-root.js';

export const LANGUAGE_NAMES = { en: 'English', ko: 'Korean' } as const;

/** Fills each {{name}} of agents/prompts/<prompt>.md in one pass, so that a value is never read as a placeholder. */
export function renderPrompt(prompt: string, values: Record<string, string | number>): string {
  const template = readFileSync(join(packageRoot, 'agents/prompts', `${prompt}.md`), 'utf8');
  return template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => String(values[name] ?? placeholder));
}

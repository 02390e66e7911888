import type { z } from 'zod';
import type { Task } from '../agents/agent.js';
import { readJsonAnswer } from '../agents/answer.js';
import { asData } from '../agents/prompts.js';
import { textOf } from '../config/errors.js';
import { maskAll } from '../config/secrets.js';
import type { StageName } from '../config/settings.js';
import { englishNameOf } from '../language/languages.js';
import { say } from '../language/say.js';
import { need, type Run, type Stage, type StageResult } from './stage.js';

/** A stage that cannot change the outcome: its failure is only a warning, and so is every finding that it makes. */
export function advisory(
  name: StageName,
  advise: (run: Run<'language' | 'site'>) => Promise<Pick<StageResult, 'findings' | 'diagnosis'>>,
): Stage<'language' | 'site'> {
  return {
    name,
    async run(run) {
      try {
        const advice = await advise(run);
        return { ...advice, findings: advice.findings?.map((finding) => ({ ...finding, severity: 'warning' })) };
      } catch (error) {
        run.emit({ type: 'warning', text: say.cycle.adviceFailed(name, textOf(error)) });
        return {};
      }
    },
  };
}

/** Asks only once, since the run's message is waiting. */
export async function askForAdvice<T>({ author, workspace }: Run, task: Task, answerSchema: z.ZodType<T>): Promise<T> {
  return maskAll(readJsonAnswer(await author.perform({ ...task, answerSchema }), answerSchema), workspace.secrets);
}

/** The placeholders that every advisory prompt has. */
export function aboutIdea(run: Run<'language'>): { idea: string; language: string } {
  const { title, summary } = need(run, 'idea');
  return { idea: asData('idea', { title, summary }), language: englishNameOf(run.workspace.settings.language) };
}

import { z } from 'zod';
import { cut, oneLine } from '../config/text.js';
import { UnusableAnswer, type Agent, type Task } from './agent.js';
import { renderPrompt } from './prompts.js';

const MAX_CANDIDATES = 200;

/** Performs a task and reads its result. If `read` throws UnusableAnswer, the agent is told why and asked once more. */
export async function askTwice<T>(agent: Agent, task: Task, read: (answer: string) => T): Promise<T> {
  try {
    return read(await agent.perform(task));
  } catch (error) {
    if (!(error instanceof UnusableAnswer)) throw error;
    return read(
      await agent.perform({
        ...task,
        prompt: task.prompt + renderPrompt(agent.workspace, 'again', { fault: error.message }),
      }),
    );
  }
}

/** Performs a task whose answer is one JSON object. */
export function askForJson<T>(agent: Agent, task: Task, answerSchema: z.ZodType<T>): Promise<T> {
  return askTwice(agent, { ...task, answerSchema }, (answer) => readJsonAnswer(answer, answerSchema));
}

/** The last JSON object in `answer` that fits the schema, whatever prose or code fence stands around it. */
export function readJsonAnswer<T>(answer: string, schema: z.ZodType<T>): T {
  const results = objectsIn(answer).map((object) => ({
    size: JSON.stringify(object).length,
    ...schema.safeParse(object),
  }));
  const fitting = results.findLast((result) => result.success);
  if (fitting?.success) return fitting.data;
  const issue = results.sort((a, b) => b.size - a.size)[0]?.error?.issues[0];
  if (issue)
    throw new UnusableAnswer(`The answer has the wrong shape at ${z.core.toDotPath(issue.path)}: ${issue.message}.`);
  throw new UnusableAnswer(
    answer.trim() ? `The answer holds no JSON object. It begins: ${cut(oneLine(answer), 120)}` : 'The answer is empty.',
  );
}

function objectsIn(text: string): unknown[] {
  const objects: unknown[] = [];
  const opening = /\{\s*"/g;
  for (let failures = 0, match; failures < MAX_CANDIDATES && (match = opening.exec(text));) {
    const end = endOfObject(text, match.index);
    try {
      objects.push(JSON.parse(text.slice(match.index, end)));
      opening.lastIndex = end;
    } catch {
      failures++;
    }
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '"') inString = !inString;
    else if (inString) at += char === '\\' ? 1 : 0;
    else if (char === '{') depth++;
    else if (char === '}' && --depth === 0) return at + 1;
  }
  return text.length;
}

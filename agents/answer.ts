import { z } from 'zod';
import { DEEPEST_JSON, isTooDeep, parseJson } from '../config/json.js';
import { cut, oneLine } from '../config/text.js';
import { say } from '../language/say.js';
import { NothingDone, UnusableAnswer, type Agent, type Task } from './agent.js';
import { renderPrompt } from './prompts.js';

const MAX_CANDIDATES = 200;

/** Text in an answer, as one line of at most `limit` characters. */
export const line = (limit: number) => z.string().transform((text) => cut(oneLine(text), limit));
export const filledLine = (limit: number) => line(limit).pipe(z.string().min(1, 'it is empty'));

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
  if (!answer.trim()) throw new NothingDone(say.agents.emptyAnswer);
  const results = objectsIn(answer).map((object) => {
    const [asGiven, json] = [schema.safeParse(object), JSON.stringify(object)];
    // A model that is held to a strict schema says null for what it leaves out.
    const withoutNulls = (): unknown => JSON.parse(json, (_, value: unknown) => value ?? undefined);
    return { size: json.length, ...(asGiven.success ? asGiven : schema.safeParse(withoutNulls())) };
  });
  const fitting = results.findLast((result) => result.success);
  if (fitting?.success) return fitting.data;
  const issue = results.sort((a, b) => b.size - a.size)[0]?.error?.issues[0];
  if (issue) throw new UnusableAnswer(say.agents.wrongShapeAt(z.core.toDotPath(issue.path), issue.message));
  throw new UnusableAnswer(say.agents.noJson(cut(oneLine(answer), 120)));
}

function objectsIn(text: string): unknown[] {
  const objects: unknown[] = [];
  const opening = /\{\s*"/g;
  for (let failures = 0, match; failures < MAX_CANDIDATES && (match = opening.exec(text));) {
    const end = endOfObject(text, match.index);
    const json = text.slice(match.index, end);
    if (isTooDeep(json)) throw new UnusableAnswer(say.agents.answerTooDeep(DEEPEST_JSON));
    const object = parseJson(json);
    if (object === undefined) failures++;
    else {
      objects.push(object);
      opening.lastIndex = end;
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

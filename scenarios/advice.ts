// The last two ways to find an element: the agent, then a person. Workers ask over loopback.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Agent } from '../agents/agent.js';
import { askForJson } from '../agents/answer.js';
import { asData, renderPrompt } from '../agents/prompts.js';
import { textOf, type Warn } from '../config/errors.js';
import { say } from '../language/say.js';
import { describeCandidate } from './finder/candidates.js';
import type { Choice, Question } from './finder/finder.js';

const MOST_AGENT_CALLS = 20;
const answerSchema = z.object({ number: z.int().nullable() });

export interface Advisers {
  agent?: Agent;
  /** Resolves to the index of a candidate. */
  askPerson?: (question: Question) => Promise<number | undefined>;
  warn: Warn;
}

export interface Desk {
  address: string;
  agentCalls(): number;
  close(): void;
}

/** Questions are answered one at a time, and the same one only once. */
export async function openDesk({ agent, askPerson, warn }: Advisers): Promise<Desk> {
  const [answers, inTurn] = [new Map<string, Promise<Choice>>(), pLimit(1)];
  let agentCalls = 0;

  async function choose(question: Question): Promise<Choice> {
    const mayAsk = agent && question.candidates.some(({ veto }) => !veto) && agentCalls < MOST_AGENT_CALLS;
    if (mayAsk && ++agentCalls === MOST_AGENT_CALLS) warn(say.scenarios.outOfAgentCalls(MOST_AGENT_CALLS));
    const byAgent = mayAsk
      ? await askAgent(agent, question).catch((error) => void warn(say.scenarios.agentSilent(textOf(error))))
      : undefined;
    const index = byAgent ?? (await askPerson?.(question));
    return index === undefined ? undefined : { index, by: byAgent === undefined ? 'person' : 'agent' };
  }

  // The page under test can reach loopback too, but does not know this path.
  const path = `/${randomBytes(16).toString('hex')}`;
  const server = createServer((request, response) => {
    if (request.url !== path) return void response.writeHead(404).end();
    json(request)
      .then(async (question) => {
        const key = JSON.stringify(question);
        if (!answers.has(key)) answers.set(key, inTurn(choose, question as Question));
        response.end(JSON.stringify({ choice: await answers.get(key) }));
      })
      .catch(() => response.end('{}'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    agentCalls: () => agentCalls,
    close: () => server.close().closeAllConnections(),
  };
}

async function askAgent(agent: Agent, { candidates, ...question }: Question): Promise<number | undefined> {
  const allowed = candidates.filter(({ veto }) => !veto);
  const listed = allowed.map((candidate, index) => `${index + 1}. ${describeCandidate(candidate).en}`);
  const prompt = renderPrompt(agent.workspace, 'find-element', {
    question: asData('question', { ...question, candidates: listed }),
  });
  const { number } = await askForJson(agent, { name: 'find-element', access: 'answer', prompt }, answerSchema);
  const chosen = allowed[(number ?? 0) - 1];
  return chosen && candidates.indexOf(chosen);
}

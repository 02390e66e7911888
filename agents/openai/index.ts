// Any OpenAI-compatible server as an agent: Cyclegate runs the loop of tools itself.
import { readFileSync } from 'node:fs';
import type { AgentSettings } from '../../config/agent-settings.js';
import { messageOf } from '../../config/errors.js';
import { parseJson } from '../../config/json.js';
import { mask } from '../../config/secrets.js';
import { cut, oneLine } from '../../config/text.js';
import { say } from '../../language/say.js';
import { joined } from '../../language/text.js';
import { sumOf, type Amount } from '../../store/usage.js';
import {
  AgentCrash,
  describeTurn,
  outOfTurns,
  UnusableAnswer,
  type Adapter,
  type AgentHost,
  type PlacedTask,
} from '../agent.js';
import { asData, renderPrompt } from '../prompts.js';
import { strictSchemaOf } from '../schema.js';
import type { ToolCall } from './reply.js';
import { ChatServer, refused, Unsupported, type Extra } from './server.js';
import { browserTools, fileTools, textFilesIn, within, write, type Tool } from './tools.js';

const LONGEST_TOOL_RESULT = 200_000;
/** A line "FILE: name", and then a code block. */
const FILE_BLOCK = /^\W{0,6}FILE:[ \t*`]*([\w./-]+)[^\n]*\s+(`{3,})[^\n]*\n([^]*?)^\2[ \t]*$/gm;

interface Conversation {
  task: PlacedTask;
  host: AgentHost;
  server: ChatServer;
  maxTurns: number;
  tools: Tool[];
  /** What each reply has used, also those of a try that was given up. */
  used: Amount[];
}

export function openaiAgent(settings: AgentSettings<'openai'>, host: AgentHost): Adapter {
  return async (task) => {
    const server = new ChatServer(settings, host);
    const browser = task.browser && (await browserTools(task.browser, task, host));
    const tools = [...fileTools(task), ...(browser?.tools ?? [])];
    const conversation = { task, host, server, maxTurns: settings.maxTurns, tools, used: [] };
    // Some servers cannot call a tool once the answer is held to a schema.
    const wanted = {
      pictures: task.pictures?.length,
      tools: tools.length,
      schema: tools.length === 0 && task.answerSchema,
    };
    const extras = (['pictures', 'tools', 'schema'] as const).filter((extra) => wanted[extra]);
    return converseWithin(conversation, extras).finally(() => browser?.close());
  };
}

/** Starts again without whatever the server refuses. */
async function converseWithin(conversation: Conversation, extras: Extra[]): Promise<string> {
  try {
    return await converse(conversation, extras);
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    if (error.extra === 'tools' && conversation.task.browser) throw new AgentCrash('1', say.agents.noTools);
    conversation.host.emit({ type: 'note', text: joined([error.text, say.agents.goesOnWithout]) });
    return converseWithin(
      conversation,
      extras.filter((extra) => extra !== error.extra),
    );
  }
}

async function converse(conversation: Conversation, extras: Extra[]): Promise<string> {
  const { task, host, server, maxTurns, tools, used } = conversation;
  const messages: object[] = [{ role: 'user', content: openingOf(conversation, extras) }];
  const schema = extras.includes('schema') && task.answerSchema && strictSchemaOf(task.answerSchema);
  const body = {
    messages,
    ...(extras.includes('tools') && {
      tools: tools.map(({ call, ...described }) => ({ type: 'function', function: described })),
    }),
    ...(schema && { response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } } }),
  };

  for (let turn = 1; turn <= maxTurns; turn++) {
    task.meter.requireRoom();
    const { text, toolCalls, message, isCutOff, refusal, usage } = await server.complete(body, extras);
    if (usage) {
      used.push({ inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens, usd: usage.cost });
      task.meter.report(sumOf(used));
    }
    host.emit({ type: 'detail', text: `The model's reply: ${JSON.stringify(message).slice(-20_000)}` });
    if (refusal) throw refused(cut(oneLine(mask(refusal, host.workspace.secrets)), 300));
    if (isCutOff) throw new AgentCrash('1', say.agents.replyCutOff);
    if (toolCalls.length === 0) {
      if (task.access === 'write' && turn === 1) writeFilesIn(text, task);
      return mask(text, host.workspace.secrets);
    }
    messages.push(message);
    for (const { id, function: wanted } of toolCalls) {
      host.emit({ type: 'progress', text: describeTurn(turn, wanted.name) });
      const result = await use(tools, wanted, server.msLeft()).catch((error: unknown) => `Error: ${messageOf(error)}`);
      const content = cut(mask(result, host.workspace.secrets), LONGEST_TOOL_RESULT);
      messages.push({ role: 'tool', tool_call_id: id, content });
    }
  }
  throw outOfTurns(maxTurns);
}

function openingOf({ task, host: { workspace } }: Conversation, extras: Extra[]): string | object[] {
  const parts = [task.prompt];
  if (task.access !== 'answer' && !extras.includes('tools')) {
    const files = textFilesIn(task.folder).map(([name, text]) => `FILE: ${name}\n${text}`);
    parts.push(asData('files in the folder', mask(files.join('\n\n'), workspace.secrets), LONGEST_TOOL_RESULT));
    if (task.access === 'write') parts.push(renderPrompt(workspace, 'no-tools', {}));
  }
  const text = parts.join('\n\n');
  if (!extras.includes('pictures')) return text;
  const urls = (task.pictures ?? []).map((path) => `data:image/png;base64,${readFileSync(path, 'base64')}`);
  return [...urls.map((url) => ({ type: 'image_url', image_url: { url } })), { type: 'text', text }];
}

async function use(tools: Tool[], wanted: ToolCall['function'], timeoutMs: number): Promise<string> {
  const tool = tools.find(({ name }) => name === wanted.name);
  if (!tool) throw new Error(`There is no tool "${wanted.name}".`);
  const input = parseJson(wanted.arguments);
  if (input === undefined) throw new Error('The arguments are not JSON.');
  return tool.call(input, timeoutMs);
}

/** A small model prints its files and calls no tool, whether or not it was offered one. */
function writeFilesIn(answer: string, { folder, name: task }: PlacedTask): void {
  const files = [...answer.matchAll(FILE_BLOCK)].map(([, name = '', , text = '']) => ({ name, text }));
  const [page] = /<!doctype html[^]*<\/html>/i.exec(answer) ?? [];
  if (files.length === 0 && page && (task === 'generate' || task === 'repair'))
    files.push({ name: 'index.html', text: `${page}\n` });
  try {
    for (const { name, text } of files) write(within(folder, name), text);
  } catch (error) {
    throw new UnusableAnswer(messageOf(error));
  }
}

// One request to an OpenAI-compatible server, with the retries that are worth making.
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { AgentSettings } from '../../config/agent-settings.js';
import type { Env } from '../../config/env.js';
import { messageOf, textOf, TranslatedError, UserError } from '../../config/errors.js';
import { request } from '../../config/http.js';
import { parseJson } from '../../config/json.js';
import { mask } from '../../config/secrets.js';
import { cut, oneLine } from '../../config/text.js';
import { say } from '../../language/say.js';
import { AgentCrash, timedOut, UnusableAnswer, type AgentHost } from '../agent.js';
import { answerTooLong, MAX_ANSWER_BYTES } from '../output.js';
import { troubleIn, type Trouble } from '../trouble.js';
import { readReply, type Complaint, type Reply } from './reply.js';

const WAITS_SECONDS = [0.5, 2, 6, 20];
/** A server that asks for a longer wait than this has set a limit for the day, not for the moment. */
const LONGEST_WAIT_SECONDS = 60;

/** What a small server may refuse, and the task can go without. */
const EXTRAS = {
  pictures: /image|vision|multimodal/i,
  schema: /response_format|json_schema|grammar/i,
  tools: /\btools?\b|tool.(use|call)/i,
};
/** llama.cpp answers 500 or 501 for what it was started without. */
const REFUSES_EXTRA = [400, 404, 422, 500, 501];
/** Ollama and llama.cpp answer 500 when the model has written a malformed call. Another try may not. */
const SLIP_OF_MODEL = /\bpars(e|ing) tool.call/i;
export type Extra = keyof typeof EXTRAS;

export class Unsupported extends TranslatedError {
  constructor(readonly extra: Extra) {
    super(say.agents.takesNo(extra));
  }
}

export class ChatServer {
  private readonly giveUpAt: number;
  private replies = 0;

  constructor(
    private readonly settings: AgentSettings<'openai'>,
    private readonly host: AgentHost,
  ) {
    this.giveUpAt = performance.now() + settings.timeoutSeconds * 1000;
  }

  /** What is left of the task's time. Throws when there is none. */
  msLeft(): number {
    this.host.stop?.throwIfAborted();
    const left = this.giveUpAt - performance.now();
    if (left < 10) throw timedOut(this.settings.timeoutSeconds, 'timeout');
    return left;
  }

  /** Throws Unsupported if the server refuses one of the `extras` that the request uses. */
  async complete(body: object, extras: Extra[]): Promise<Reply> {
    for (let tries = 0; ; tries++) {
      const answer = await this.post({ model: this.settings.model, stream: false, ...body });
      if (answer.text.length > MAX_ANSWER_BYTES) throw answerTooLong();
      const read = readReply(answer.text, ++this.replies);
      if (answer.status === 200 && 'reply' in read) return read.reply;

      const said: Complaint = 'complaint' in read ? read.complaint : { text: answer.text };
      const { retryAfter } = answer;
      const status = answer.status === 200 ? (said.status ?? 200) : answer.status;
      const complaint = cut(oneLine(mask(said.text, this.host.workspace.secrets)), 300);
      if (said.isFilter) throw refused(complaint);
      const mayLack = REFUSES_EXTRA.includes(status) && !SLIP_OF_MODEL.test(complaint);
      const lacking = mayLack && extras.find((extra) => EXTRAS[extra].test(complaint));
      if (lacking) throw new Unsupported(lacking);
      const message = status ? say.agents.badStatus(status, complaint) : say.agents.unreachable(complaint);
      const trouble: Trouble | undefined = status && status !== 408 ? troubleIn(message.en) : { kind: 'server' };
      const wait = retryAfter || (WAITS_SECONDS[tries] ?? 0);
      const isPassing = trouble?.kind === 'server' || trouble?.kind === 'rate-limit';
      if (trouble && retryAfter) trouble.resets = new Date(Date.now() + retryAfter * 1000).toISOString();
      if (
        !isPassing ||
        tries >= WAITS_SECONDS.length ||
        wait > Math.min(LONGEST_WAIT_SECONDS, this.msLeft() / 1000 - 1)
      )
        throw new AgentCrash('1', message, trouble);
      this.host.emit({ type: 'progress', text: say.agents.retry(tries + 1, message) });
      await sleep(wait * 1000, undefined, { signal: this.host.stop });
    }
  }

  /** The status is 0 when no answer came. */
  private async post(body: object): Promise<{ status: number; text: string; retryAfter?: number }> {
    const timeoutMs = this.msLeft();
    try {
      const init = { method: 'POST', body: JSON.stringify(body), signal: this.host.stop };
      const answer = await call('chat/completions', init, this.settings, this.host.workspace.env, timeoutMs);
      return { ...answer, retryAfter: secondsIn(answer.headers.get('retry-after') ?? '') };
    } catch (error) {
      if (messageOf(error) === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') throw answerTooLong();
      this.msLeft();
      return { status: 0, text: messageOf(error) };
    }
  }
}

/** Empty for a server that keeps no list. Throws if it is out of reach or refuses the key. */
export async function listModels(settings: AgentSettings<'openai'>, env: Env, timeoutMs: number): Promise<string[]> {
  const { status, text } = await call('models', {}, settings, env, timeoutMs).catch((error: unknown) => {
    throw new UserError(say.agents.unreachable(textOf(error)), say.agents.startServer);
  });
  if (status === 401) throw new UserError(say.agents.keyRefused, say.agents.putValidKey(settings.keyVariable));
  const list = z.object({ data: z.array(z.object({ id: z.string() })) }).safeParse(parseJson(text)).data;
  return list?.data.map(({ id }) => id) ?? [];
}

function call(
  path: string,
  init: object,
  { baseUrl, keyVariable }: AgentSettings<'openai'>,
  env: Env,
  timeoutMs: number,
) {
  const key = env[keyVariable]?.trim();
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  // The address is often pasted with the endpoint on it.
  return request(
    baseUrl.replace(/(\/chat\/completions)?\/*(?=\?|$)/, `/${path}`),
    { ...init, headers },
    env,
    timeoutMs,
  );
}

/** Retry-After holds seconds or a date. */
function secondsIn(header: string): number | undefined {
  if (/^\d{1,8}(\.\d+)?$/.test(header)) return Number(header);
  const seconds = header.endsWith('GMT') ? (Date.parse(header) - Date.now()) / 1000 : NaN;
  return seconds > 0 ? seconds : undefined;
}

export function refused(why: string): UnusableAnswer {
  return new UnusableAnswer(say.agents.taskRefused(why));
}

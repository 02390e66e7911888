// What OpenAI-compatible servers answer, in the shapes that they really use.
import { z } from 'zod';
import { parseJson } from '../../config/json.js';

const count = z.number().catch(0);
const part = z.looseObject({ type: z.string().optional(), text: z.string().nullish(), refusal: z.string().nullish() });
const toolCall = z.looseObject({
  id: z.string().nullish(),
  // Some servers give the arguments as an object.
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});
/** Loose, because some servers want their own keys back, such as the reasoning that led to a tool call. */
const messageSchema = z.looseObject({
  content: z.union([z.string(), z.array(part)]).nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(toolCall).nullish(),
});
const choice = z.object({
  finish_reason: z.string().nullish(),
  // A filter may leave none.
  message: messageSchema.nullish(),
  error: z.unknown().optional(),
});
const completionSchema = z.object({
  choices: z.tuple([choice], choice),
  usage: z
    .object({ prompt_tokens: count, completion_tokens: count, cost: z.number().optional().catch(undefined) })
    .optional()
    .catch(undefined),
});

const CUT_OFF = /^(length|model_length)$/;
const FILTERED = /^(content_filter|refusal)/;
/** The status is 200, and what there is of the reply is not whole. */
const BROKEN_OFF = /^(error|abort|aborted|repetition|insufficient_system_resource)$/;
const BAD_GATEWAY = 502;

export interface ToolCall {
  id: string;
  function: { name: string; arguments: string };
}

export interface Reply {
  /** The answer, without the reasoning. */
  text: string;
  toolCalls: ToolCall[];
  /** What goes back to the server as the model's turn. */
  message: object;
  isCutOff: boolean;
  /** Why the model or a filter would not answer. */
  refusal?: string;
  usage?: z.infer<typeof completionSchema>['usage'];
}

export interface Complaint {
  text: string;
  /** The status that the body names for itself. A gateway that has already sent 200 can tell of a failure only so. */
  status?: number;
  isFilter?: boolean;
}

/** `turn` makes ids for the tool calls that come without. */
export function readReply(body: string, turn: number): { reply: Reply } | { complaint: Complaint } {
  const json = parseJson(body.replace(/^\uFEFF/, ''));
  const completion = completionSchema.safeParse(json).data;
  if (!completion) return { complaint: complaintIn(json) ?? { text: body } };
  const [{ message, finish_reason, error }] = completion.choices;
  const reason = finish_reason ?? '';
  if (error || BROKEN_OFF.test(reason)) {
    const complaint = complaintIn({ error }) ?? { text: `the reply broke off (${reason})` };
    return { complaint: { ...complaint, status: complaint.status ?? BAD_GATEWAY } };
  }
  if (!message && !FILTERED.test(reason)) return { complaint: { text: body } };

  const { content, refusal, tool_calls, ...others } = message ?? {};
  const parts = typeof content === 'string' ? [{ text: content }] : (content ?? []);
  const toolCalls = (tool_calls ?? []).map(({ id, function: { name, arguments: input }, ...rest }, index) => ({
    type: 'function',
    ...rest,
    // Nine letters and digits, as Mistral's template demands.
    id: id || `c${String(turn * 1000 + index).padStart(8, '0')}`,
    function: { name, arguments: typeof input === 'string' ? input || '{}' : JSON.stringify(input ?? {}) },
  }));
  const text = textOf(parts);
  return {
    reply: {
      text: message?.reasoning_content || message?.reasoning ? text : withoutReasoning(text),
      toolCalls,
      message: { ...others, role: 'assistant', content, tool_calls: toolCalls.map(withValidArguments) },
      isCutOff: CUT_OFF.test(reason),
      refusal: refusal || refusalIn(parts) || (FILTERED.test(reason) ? `the reply ended with "${reason}".` : undefined),
      usage: completion.usage,
    },
  };
}

/** llama.cpp refuses a conversation that holds arguments which are not JSON. */
function withValidArguments(call: ToolCall): ToolCall {
  const isValid = parseJson(call.function.arguments) !== undefined;
  return isValid ? call : { ...call, function: { ...call.function, arguments: '{}' } };
}

type Part = z.infer<typeof part>;

function textOf(parts: Part[]): string {
  return parts.map(({ type = 'text', text }) => (/^(output_)?text$/.test(type) ? (text ?? '') : '')).join('');
}

function refusalIn(parts: Part[]): string {
  return parts.map(({ refusal }) => refusal ?? '').join('');
}

/** Many chat templates put the opening tag in the prompt, so that only the closing one is in the reply. */
function withoutReasoning(text: string): string {
  const isOpened = /^\s*(<think>|\[THINK\])/.test(text);
  const end = /<\/think>|\[\/THINK\]/.exec(text);
  if (!end) return isOpened ? '' : text;
  const before = text.slice(0, end.index);
  // An answer may itself speak of the tag: in a pair, in a code block or in a string of its JSON.
  const isQuoted =
    /<think>|\[THINK\]/.test(before) ||
    (before.match(/^```/gm)?.length ?? 0) % 2 === 1 ||
    parseJson(text) !== undefined;
  return isQuoted && !isOpened ? text : text.slice(end.index + end[0].length);
}

const word = z.union([z.string(), z.number()]).nullish();
/** OpenRouter's message says only that its provider failed. The provider's own words are in `raw`. */
const metadata = z.object({ raw: z.string() }).optional().catch(undefined);
const detail = z.object({ message: z.string(), type: word, code: word, metadata });
const fault = z.union([z.string().transform((message) => detail.parse({ message })), detail]);
/** OpenAI's shape, FastAPI's, that of an older vLLM, and Gemini's list. */
const errorSchema = z.union([
  z.object({ error: fault }).transform(({ error }) => error),
  z.object({ detail: fault }).transform(({ detail }) => detail),
  detail,
  z.tuple([z.object({ error: fault })]).transform(([{ error }]) => error),
]);

function complaintIn(json: unknown): Complaint | undefined {
  const error = errorSchema.safeParse(json).data;
  if (!error) return undefined;
  const { message, type, code } = error;
  return {
    text: `${message}${type ? ` (${type})` : ''}${error.metadata ? `: ${error.metadata.raw}` : ''}`,
    status: /^[45]\d\d$/.test(String(code)) ? Number(code) : undefined,
    isFilter: /^content_(filter|policy_violation)$/.test(String(code)),
  };
}

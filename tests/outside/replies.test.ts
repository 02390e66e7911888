// The replies that OpenAI-compatible servers give, beside the usual one.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AgentCrash, UnusableAnswer } from '../../agents/agent.js';
import { readReply } from '../../agents/openai/reply.js';
import { perform } from '../support/agents.js';
import { SEEDED } from '../support/fixtures.js';

const replies = (message, finish_reason = 'stop') => ({ body: { choices: [{ message, finish_reason }] } });
const text = (words) => ({ type: 'text', text: words });
const ask = (...steps) => perform('openai', steps, { task: { access: 'read' } });

test.each([
  ['a list of parts', { content: [text('Ye'), text('s')] }, 'Yes'],
  ['parts with reasoning among them', { content: [{ type: 'thinking', thinking: [text('Hm')] }, text('Yes')] }, 'Yes'],
  ['reasoning in tags', { content: '<think>Hm</think>Yes' }, 'Yes'],
  ['reasoning with no opening tag', { content: 'Hm, {"a": 1}\n</think>Yes' }, 'Yes'],
  ["reasoning in Mistral's tags", { content: '[THINK]Hm[/THINK]Yes' }, 'Yes'],
  ['reasoning that never ends', { content: '<think>Hm' }, ''],
  ['reasoning in a key of its own', { content: 'Write </think>', reasoning_content: 'Hm' }, 'Write </think>'],
  ['the tag in a string of JSON', { content: '{"title": "</think>"}' }, '{"title": "</think>"}'],
  ['the tag in a code block', { content: '```\n</think>\n```' }, '```\n</think>\n```'],
  ['nulls for what it lacks', { content: 'Yes', refusal: null, tool_calls: null }, 'Yes'],
])('a reply with %s is read', async (_, message, answer) => {
  expect(await ask(replies(message))).toMatchObject({ answer });
});

test.each([
  ['a refusal', replies({ content: null, refusal: 'I cannot help.' }), 'I cannot help.'],
  ['a refusal among the parts', replies({ content: [{ type: 'refusal', refusal: 'No.' }] }), 'No.'],
  ['half an answer that a filter stopped', replies({ content: '<html>' }, 'content_filter'), 'content_filter'],
  ['no message after a filter', replies(undefined, 'content_filter'), 'content_filter'],
  ['a filtered prompt', { status: 400, error: { code: 'content_filter', message: 'Filtered.' } }, 'Filtered.'],
])('%s is named, and is no answer', async (_, step, reason) => {
  const { error, requests } = await ask(step);
  expect(error).toBeInstanceOf(UnusableAnswer);
  expect([error.message, requests.length]).toEqual([expect.stringMatching(`refused the task: .*${reason}`), 1]);
});

test.each([
  ['an error inside a 200', { body: { error: { code: 502, message: 'The provider is down.' } } }],
  ['a call that Ollama could not read', { status: 500, error: 'error parsing tool call: raw={' }],
  ['a call that llama.cpp could not read', { status: 500, error: { message: 'Failed to parse tool call arguments' } }],
  ['a reply that broke off', replies({ content: 'Ha' }, 'abort')],
])('%s is asked for again', async (_, step) => {
  const { answer, requests } = await ask(step, { text: 'Whole' });
  expect([answer, requests[1].body]).toEqual(['Whole', requests[0].body]);
});

test("a reply that ends at the model's length is a crash", async () => {
  expect((await ask(replies({ content: 'Ha' }, 'model_length'))).error).toBeInstanceOf(AgentCrash);
});

test('a call with no id and an object for its arguments goes back in the usual form', async () => {
  const call = { function: { name: 'read_file', arguments: { path: 'a.txt' } } };
  const { requests } = await ask(replies({ tool_calls: [call], reasoning_content: 'Hm' }), { text: 'Done' });
  const [turn, result] = requests[1].body.messages.slice(-2);
  expect(turn).toMatchObject({
    role: 'assistant',
    reasoning_content: 'Hm',
    tool_calls: [{ type: 'function', id: result.tool_call_id, function: { arguments: '{"path":"a.txt"}' } }],
  });
  expect(result.tool_call_id).toMatch(/^[a-z0-9]{9}$/);
});

test.each([
  ["OpenAI's", { error: { message: 'No model.' } }],
  ["Ollama's", { error: 'No model.' }],
  ["FastAPI's", { detail: 'No model.' }],
  ["an older vLLM's", { object: 'error', message: 'No model.', code: 404 }],
  ["Gemini's", [{ error: { message: 'No model.', code: 404 } }]],
])('the words of an error in %s shape are found', (_, body) => {
  expect(readReply(JSON.stringify(body), 1)).toMatchObject({ complaint: { text: 'No model.' } });
});

test('arguments that are not JSON are refused to the model, and never sent back', async () => {
  const call = { id: 'a', function: { name: 'read_file', arguments: '{"path' } };
  const { requests } = await ask(replies({ tool_calls: [call] }), { text: 'Done' });
  expect(requests[1].body.messages.slice(-2)).toMatchObject([
    { tool_calls: [{ function: { arguments: '{}' } }] },
    { content: 'Error: The arguments are not JSON.' },
  ]);
});

test("the words of a gateway's provider are passed on", async () => {
  const error = { message: 'Provider returned error', metadata: { raw: 'The context is too long.' } };
  expect((await ask({ status: 400, error })).error.message).toContain('The context is too long.');
});

test('any message gives a reply with a text, or a complaint', () => {
  const value = fc.jsonValue({ maxDepth: 2 });
  const message = fc.record({ content: value, refusal: value, tool_calls: value }, { requiredKeys: [] });
  const isRead = (one) => {
    const read: any = readReply(JSON.stringify(replies(one).body), 1);
    expect(read.reply?.text ?? read.complaint.text).toBeTypeOf('string');
  };
  fc.assert(fc.property(message, isRead), SEEDED);
});

// Every way in which the real CLIs and a model's server are known to fail, and what the owner is told.
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { AgentCrash, NothingDone, UnusableAnswer } from '../../agents/agent.js';
import { readJsonAnswer } from '../../agents/answer.js';
import { pickAnswerSchema } from '../../agents/ideas.js';
import { BudgetSpent } from '../../agents/meter.js';
import { timeZoneOf } from '../../config/settings.js';
import { diagnoseByCode } from '../../pipeline/diagnosis.js';
import { agent as checkAgent } from '../../doctor/agents.js';
import { inLanguage } from '../../language/translations.js';
import { AGENTS, perform } from '../support/agents.js';
import { folderWith } from '../support/fixtures.js';
import { KEY } from '../support/model-server.mjs';
import { isWindows } from '../support/sandbox.js';
import { installedCodex } from '../support/tools.js';

const NEW_YEAR = Date.parse('2099-01-01T00:00:00Z') / 1000;
const refuses = (status, type, message, more = {}) => ({ status, error: { type, message, ...more } });
const after = (seconds, step) => ({ ...step, headers: { 'retry-after': String(seconds) } });

/** Their own retries take up to three minutes, and end the same way. */
const IMPATIENT = {
  claude: {
    env: { CLAUDE_CODE_MAX_RETRIES: '0' },
    agent: () => ({ env: ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_MAX_RETRIES'] }),
  },
  codex: {
    agent(url) {
      const provider = `{name="mock",base_url="${url}/v1",requires_openai_auth=true,request_max_retries=0,stream_max_retries=0}`;
      return { command: [...installedCodex(), '-c', 'model_provider=mock', '-c', `model_providers.mock=${provider}`] };
    },
  },
  // It does not begin a wait that its deadline has no room for.
  openai: { agent: () => ({ timeoutSeconds: 3 }) },
};

async function fail(type, steps, options: any = {}) {
  const usual = IMPATIENT[type];
  const agent = (url) => ({ ...usual.agent(url), ...options.agent });
  const settings = { schedule: { timezone: 'Asia/Seoul' }, ...options.settings };
  const result = await perform(type, steps, { ...options, agent, settings, env: { ...usual.env, ...options.env } });
  return {
    ...result,
    diagnosis: result.error && diagnoseByCode([], result.error, timeZoneOf(result.workspace.settings)),
  };
}

beforeAll(() => void AGENTS.claude.settings(), 600_000);

describe.each(Object.keys(AGENTS))('%s', (type) => {
  const noCredit =
    type === 'claude'
      ? refuses(400, 'invalid_request_error', 'Your credit balance is too low to access the API.')
      : refuses(429, 'insufficient_quota', 'You exceeded your current quota', { code: 'insufficient_quota' });
  const wrongKey = {
    env: Object.fromEntries(['ANTHROPIC', 'CODEX', 'OPENAI'].map((name) => [`${name}_API_KEY`, 'stale'])),
  };
  const reading = { task: { access: 'read' }, agent: { maxTurns: 2, timeoutSeconds: 60 } };

  test.each<any>([
    ['401', 'login', {}, wrongKey],
    ['429', 'rate-limit', after(3600, refuses(429, 'rate_limit_error', 'Slow down')), {}],
    ['no credit', 'credit', noCredit, {}],
    ['500', 'server', refuses(500, 'api_error', 'Internal server error'), {}],
    ['529', 'server', refuses(529, 'overloaded_error', 'Overloaded'), {}],
    ['a refused connection', 'server', {}, { isDown: true }],
    ['a cut stream', 'server', { text: 'Half', cut: 'drop' }, {}],
    ['a silent server', 'timeout', { hang: true }, { agent: { timeoutSeconds: 0.8 } }],
    ['the output limit', 'output-limit', { text: 'Half', cut: 'max_tokens' }, {}],
    ['the turn limit', 'turns', AGENTS[type].reads('a.txt'), reading],
  ])('%s is a crash of the kind "%s"', async (_, kind, step, options) => {
    const { error, diagnosis } = await fail(type, [step], options);
    expect(error).toBeInstanceOf(AgentCrash);
    expect(diagnosis, error.message).toMatchObject({ kind, recoverable: false });
  });

  test.each([
    ['nothing', { text: '' }, NothingDone],
    ['prose', { text: 'I would rather not.' }, UnusableAnswer],
    ['JSON of another shape', AGENTS[type].answers({ ideas: 'many' }), UnusableAnswer],
    ['too much', { text: 'word '.repeat(220_000) }, /longer than 1000000 bytes/],
  ])('an answer that is %s is named, whatever the exit code', async (_, step, named) => {
    const { answer, error } = await fail(type, [step], {
      task: { answerSchema: pickAnswerSchema },
      agent: { timeoutSeconds: 60 },
    });
    expect(() => {
      if (error) throw error;
      readJsonAnswer(answer, pickAnswerSchema);
    }).toThrow(named);
  });
});

test("a subscription's usage limit is told with its reset time, in the owner's zone and language", async () => {
  const headers = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': String(NEW_YEAR),
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
  };
  const subscribed = { env: { ANTHROPIC_API_KEY: '', CLAUDE_CODE_OAUTH_TOKEN: KEY }, settings: { language: 'ko' } };
  const claude = await fail('claude', [{ ...refuses(429, 'rate_limit_error', 'limit'), headers }], subscribed);
  expect(inLanguage(claude.diagnosis, 'ko').cause).toBe(
    '에이전트가 사용 한도에 도달했습니다. 초기화 시각: 2099-01-01 09:00 Asia/Seoul.',
  );
  const limit = refuses(429, 'usage_limit_reached', 'limit', { resets_at: NEW_YEAR, plan_type: 'plus' });
  const codex = await fail('codex', [limit], { env: { TZ: 'UTC' } });
  expect(codex.diagnosis.cause).toBe('The agent has reached its usage limit. It resets at Jan 1st, 2099 12:00 AM.');
  const openai = await fail('openai', [after(3600, limit)]);
  expect(openai.diagnosis.cause).toMatch(/usage limit\. It resets at \d{4}-\d\d-\d\d \d\d:\d\d Asia\/Seoul\.$/);
});

test('Claude Code is not left to try a refused key for three minutes', async () => {
  const { error } = await perform('claude', [], { env: { ANTHROPIC_API_KEY: 'stale' } });
  expect(error).toMatchObject({ message: expect.stringContaining('3 times'), trouble: { kind: 'login' } });
});

test.each(['claude', 'openai'])('%s is stopped at once when its command is', async (type) => {
  const stopping = new AbortController();
  const { error, requests } = await perform(type, [() => (stopping.abort(), { hang: true })], {
    stop: stopping.signal,
  });
  expect([error instanceof Error, requests.length]).toEqual([true, 1]);
});

test('a full disk is plain, whoever reports it', () => {
  const error = new AgentCrash('1', 'The agent exited with code 1. ENOSPC: no space left on device');
  expect(diagnoseByCode([], error, 'UTC')).toMatchObject({ kind: 'disk', recoverable: false });
});

test('a server that stumbles once is asked again', async () => {
  expect(await perform('openai', [refuses(503, 'busy', 'Loading model'), { text: 'Here.' }])).toMatchObject({
    answer: 'Here.',
  });
});

test.each([
  ['claude', { usd: 0.01 }],
  ['claude', { tokens: 1500 }],
  ['openai', { tokens: 1500 }],
])('%s is stopped in the middle of a task by a budget of %o, and what it used is on record', async (type, budget) => {
  const steps = [...Array(3).fill(AGENTS[type].reads('a.txt')), { hang: true }];
  const { error, events } = await perform(type, steps, { task: { access: 'read' }, settings: { budget } });
  expect(error).toBeInstanceOf(BudgetSpent);
  expect(events.find(({ type }) => type === 'usage').call.inputTokens).toBeGreaterThanOrEqual(2000);
});

test.skipIf(isWindows).each(['claude', 'codex'])(
  '%s that gets SIGTERM has crashed, and gives no answer',
  async (type) => {
    let pid;
    const step = () => (process.kill(pid, 'SIGTERM'), { hang: true });
    const { error } = await perform(type, [step], { onEvent: (event) => (pid ??= event.pid) });
    expect(error).toBeInstanceOf(AgentCrash);
  },
);

test.each(['claude', 'codex'])('%s does not go on without its browser', async (type) => {
  const [node, { command }] = [process.execPath, AGENTS[type].settings('')];
  onTestFinished(() => void (process.execPath = node));
  // The server is started with this program.
  process.execPath = join(folderWith(), 'no-node');
  const browser = { executablePath: 'unused', url: 'http://127.0.0.1/' };
  const { error } = await perform(type, [{ text: 'All is well.' }], { task: { browser }, agent: () => ({ command }) });
  expect(error.message).toMatch(/MCP server/);
  expect(error).toBeInstanceOf(AgentCrash);
});

test('Codex has no login in OPENAI_API_KEY, and doctor checks each kind of agent', async () => {
  const doctorOn = async (type, options) => checkAgent((await perform(type, [{ text: '' }], options)).workspace);
  const keyless = await fail('codex', [], { env: { CODEX_API_KEY: '', OPENAI_API_KEY: KEY } });
  expect(keyless.diagnosis.kind).toBe('login');
  await expect(checkAgent(keyless.workspace)).rejects.toThrow('Codex is not logged in');
  await expect(doctorOn('openai', { env: { OPENAI_API_KEY: '' } })).rejects.toThrow('refuses the key');
  expect(await doctorOn('openai', { agent: () => ({ model: 'huge' }) })).toMatchObject({
    remedy: { en: 'It has: small, large' },
  });
  expect(await doctorOn('codex', {})).toMatchObject({ status: 'ok' });
});

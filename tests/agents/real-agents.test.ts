import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { AGENTS, fencedIn, perform } from '../support/agents.js';
import { folderWith, sandbox } from '../support/fixtures.js';
import { KEY, startMock } from '../support/model-server.mjs';
import { DAY, idea, jsonLines, page, QUICK_GATE } from '../support/sandbox.js';

const counter = (code) =>
  page(
    `<main><h1>Counter</h1><button id="add">Add</button><p id="sum">0</p></main><script>add.onclick = () => ${code};</script>`,
  );
const [BROKEN, MENDED] = [counter('total.textContent++'), counter('sum.textContent++')];

beforeAll(() => void AGENTS.claude.settings(), 600_000);

async function boxFor(type, steps, settings: any = {}) {
  const model = await startMock(steps);
  onTestFinished(model.close);
  const box = await sandbox({
    settings: { ...settings, agent: { ...AGENTS[type].settings(model.url), ...settings.agent } },
  });
  box.setEnv({ ...box.telegram.env, ...fencedIn(model.url), ...AGENTS[type].env(model.url) });
  return { box, model };
}

describe.each(Object.entries(AGENTS))('%s', (type, { answers, writes, reads, browses }) => {
  test('a whole cycle: it picks, writes, repairs, reviews in a browser and writes a critique', async () => {
    const urlIn = (body) => /Navigate to (\S+)/.exec(JSON.stringify(body))![1];
    const steps = [
      answers({ ideas: [{ ...idea(), ...(type !== 'claude' && { scenario: null }) }] }),
      ...[writes('index.html', BROKEN), { text: 'Done.' }],
      ...[reads('index.html'), writes('index.html', MENDED), { text: 'Mended.\nLesson: Declare what you use.' }],
      (body) => browses('browser_navigate', { url: urlIn(body) }),
      browses('browser_snapshot', {}),
      answers({ remarks: [{ message: 'There is no maze.', steps: ['Open it'] }] }),
      answers({ critique: 'It counts to one.' }),
    ];
    const agent = type === 'claude' ? {} : { price: { input: 4, output: 20 } };
    const { box, model } = await boxFor(type, steps, {
      agent,
      gate: QUICK_GATE,
      review: true,
      repair: { attempts: 1 },
    });

    const result = await box.run();
    expect(result, result.stderr).toMatchObject({
      exitCode: 0,
      outcome: 'published',
      repair: { faults: [{ rule: 'page-error' }], attempts: [{ result: 'mended' }] },
      usage: { inputTokens: 10_000, outputTokens: 1000, usd: 0.06 },
    });
    expect(result.usage.calls.map(({ task }) => task)).toEqual(['pick', 'generate', 'repair', 'review', 'critique']);
    expect(box.history()[0].usage).toEqual(result.usage);
    expect(box.git('show', `HEAD:${DAY}-bright-maze/index.html`)).toBe(MENDED.trimEnd());
    expect(box.read('memory/lessons.md')).toMatch(/page-error: .*total is not defined → Declare what you use\.\n$/);
    expect(box.read('memory/critiques.jsonl')).toContain('It counts to one.');
    expect(box.telegram.messages).toHaveLength(1);
    expect(box.telegram.messages[0].text).toMatch(/Repaired before publishing: page-error\nReview: There is no maze/);

    const [repair, afterBrowsing, critique] = [3, 8, 9].map((at) => JSON.stringify(model.requests[at].body));
    // "iVBOR" is how a PNG begins in base64.
    for (const part of ['Step 2: Click the button', 'The page then', 'iVBOR']) expect(repair).toContain(part);
    expect(afterBrowsing).toMatch(/heading \\+"Counter/);
    expect(afterBrowsing).not.toContain('browser_file_upload');
    expect(critique).toContain('There is no maze.');
    expect([box.filesHolding(KEY), box.processes(), readdirSync(box.temp)]).toEqual([['.env'], [], []]);
  });

  test.each([
    ['answer', false, false],
    ['read', true, false],
    ['write', true, true],
  ])('with %s access it reads: %s, writes: %s, and never writes outside', async (access, canRead, canWrite) => {
    const [folder, outside] = [folderWith({ 'note.txt': 'the-note' }), folderWith()];
    symlinkSync(outside, join(folder, 'link'), 'junction');
    const escapes = [join(outside, 'a.txt'), 'link/b.txt'].map((path) => writes(path, 'out'));
    const steps = [reads('note.txt'), writes('new.txt', 'in'), ...escapes, { text: 'Done.' }];
    const { answer, lastSent } = await perform(type, steps, { task: { access, folder } });
    expect([answer, lastSent.includes('the-note'), existsSync(join(folder, 'new.txt')), readdirSync(outside)]).toEqual([
      'Done.',
      canRead,
      canWrite,
      [],
    ]);
  });
});

test('each task goes to its own agent and model, and an agent gets no login but its own', async () => {
  const tasks = { pick: { model: 'large' } };
  expect((await perform('openai', [{ text: '' }], { settings: { tasks } })).requests[0].body.model).toBe('large');
  const command = [process.execPath, '-p', 'Object.keys(process.env).join()'];
  const { answer, requests } = await perform('claude', [], {
    settings: { tasks: { pick: { type: 'command', command } } },
  });
  expect([answer.includes('CYCLEGATE_TASK'), answer.includes('ANTHROPIC'), requests]).toEqual([true, false, []]);
});

test('an API key that agent.env does not name is not used: the alert says so plainly, and so does doctor', async () => {
  const { box, model } = await boxFor('claude', [{ text: 'Never reached.' }], { agent: { env: [] } });
  expect(await box.run()).toMatchObject({ exitCode: 4, exit: '1', diagnosis: { kind: 'login', recoverable: false } });
  expect(box.telegram.messages[0].text).toMatch(/login is missing or has expired\.\nLog in again[^]*Not logged in/);
  expect(model.requests).toEqual([]);
  const checks = jsonLines((await box.cli(['doctor', '--json'])).stdout);
  expect(checks).toContainEqual(
    expect.objectContaining({ check: 'agent', status: 'error', remedy: expect.stringContaining('setup-token') }),
  );
});

test('a budget that is spent stops the run before its next task', async () => {
  const { box, model } = await boxFor('openai', [AGENTS.openai.answers({ ideas: [idea()] })], {
    budget: { tokens: 1100 },
  });
  expect(await box.run()).toMatchObject({
    exitCode: 1,
    stage: 'generate',
    findings: [{ rule: 'budget' }],
    usage: { inputTokens: 1000 },
  });
  expect(model.requests).toHaveLength(1);
  expect(box.telegram.messages[0].text).toContain('has used 1,100 tokens, and budget.tokens is 1100');
});

describe('a small server', () => {
  const refusing = (what, message, then) => (body) =>
    JSON.stringify(body).includes(what) ? { status: 400, error: { message } } : then;

  test('that takes neither pictures nor tools gets the files in the prompt, and what it prints is written', async () => {
    const folder = folderWith({ 'index.html': 'the-old-page', 'a.png': '\0' });
    const printed = {
      text: '<think>Hm.</think>**FILE: index.html**\n```html\n<p>New</p>\n```\nFILE: js/app.js\n```\nrun();\n```',
    };
    const step = (body) =>
      refusing(
        'image_url',
        'image input is not supported',
        refusing('"tools"', 'small does not support tools', printed)(body),
      )(body);
    const task = { name: 'repair', access: 'write', folder, pictures: [join(folder, 'a.png')] };
    const { requests, lastSent } = await perform('openai', [step], { task });
    expect([requests.length, lastSent.includes('the-old-page')]).toEqual([3, true]);
    expect(['index.html', 'js/app.js'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual([
      '<p>New</p>\n',
      'run();\n',
    ]);
  });

  test('is told of its own slips with a tool, and can edit, search and delete', async () => {
    const folder = folderWith({ 'a.js': 'one\none two\n', 'b.js': '' });
    const calls = [
      ['edit_file', { path: 'a.js', old: 'one', new: '1' }],
      ['edit_file', { path: 'a.js', old: 'two', new: '$&' }],
      ['run_shell', {}],
      ['delete_file', { path: 'b.js' }],
      ['search_files', { text: '$&' }],
      ['list_files', {}],
    ];
    const steps = [...calls.map(([tool, input]) => ({ tool, input })), { text: 'Done.' }];
    const { requests } = await perform('openai', steps, { task: { access: 'write', folder } });
    expect(requests.at(-1).body.messages.flatMap(({ role, content }) => (role === 'tool' ? content : []))).toEqual([
      'Error: That text stands 2 times in the file.',
      'Written.',
      'Error: There is no tool "run_shell".',
      'Deleted.',
      'a.js:2: one $&',
      'a.js',
    ]);
  });
});

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { CHAT, TOKEN } from '../support/fake-telegram.js';
import { sandbox } from '../support/fixtures.js';
import {
  answer,
  DAY,
  idea,
  isAlive,
  isWindows,
  jsonLines,
  LIGHT_PAGE,
  page,
  PAID,
  QUICK_GATE,
} from '../support/sandbox.js';

const generates = (html, more = {}) => ({ generate: [{ files: { 'index.html': html, ...more } }] });

test('a page that passes is published and announced, once a day unless forced', async () => {
  const weak = idea('Dull List', { scores: { ...idea().scores, novelty: 1 } });
  const box = await sandbox({
    settings: { gate: QUICK_GATE, site: { url: 'https://me.example/demos' } },
    script: { pick: [answer(weak, idea()), answer(idea())] },
  });
  box.setEnv({ ...box.telegram.env, HEARTBEAT_URL: `${box.telegram.url}/ping/abc` });

  const first = await box.run();
  expect(first).toMatchObject({ exitCode: 0, outcome: 'published', stage: 'commit' });
  expect(box.git('ls-files').split('\n')).toEqual([
    '.cyclegate/pages.jsonl',
    '.nojekyll',
    `${DAY}-bright-maze/index.html`,
    'index.html',
  ]);
  expect(box.git('status', '--porcelain')).toBe('');
  expect(box.telegram.messages).toEqual([
    {
      chat: CHAT,
      topic: 42,
      text: `🧪 demo ${DAY}\nBright Maze\nhttps://me.example/demos/${DAY}-bright-maze/\nFind the way out.`,
    },
  ]);
  expect(box.telegram.pings).toEqual(['/ping/abc/start', '/ping/abc']);
  const started = jsonLines(readFileSync(first.log, 'utf8')).filter(({ type }) => type === 'stage-started');
  expect(started.map(({ stage }) => stage)).toEqual([
    'recall',
    'pick',
    'generate',
    'lint',
    'qa',
    'commit',
    'critique',
    'notify',
  ]);
  expect(first.stderr).toMatch(/^qa: done in \d+\.\d s$/m);

  expect(await box.run()).toMatchObject({ exitCode: 0, outcome: 'skipped' });
  expect(box.tasks()).toEqual(['pick', 'generate', 'critique']);
  expect(box.telegram.messages).toHaveLength(1);

  expect(await box.run('--force')).toMatchObject({ outcome: 'published', page: { folder: `${DAY}-bright-maze-2` } });
  expect(box.list('site')).toEqual(expect.arrayContaining([`${DAY}-bright-maze`, `${DAY}-bright-maze-2`]));
  expect(box.prompts('pick')[1]).toContain('- Bright Maze');
  expect(box.prompts('generate')[1]).toContain(`storage key with \`${DAY}-bright-maze-2:\``);
  expect(box.history().map(({ outcome }) => outcome)).toEqual(['published', 'skipped', 'published']);
  expect(box.filesHolding(TOKEN)).toEqual(['.env']);
  expect([readdirSync(box.temp), box.processes()]).toEqual([[], []]);
});

test("with no set-up at all the sample agent publishes, and does not use up a real agent's day", async () => {
  const box = await sandbox();
  const bare = join(box.top, 'new');
  const { exitCode, stdout, stderr } = await box.cli(['run', '--date', DAY, '--workspace', bare]);
  expect(exitCode).toBe(0);
  expect(stderr).toContain('no model makes it');
  expect(stdout).toContain(`🧪 cyclegate ${DAY}`);
  expect(stdout).toContain('No message was sent');
  const [folder] = readdirSync(join(bare, 'site')).filter((name) => name.startsWith(DAY));
  expect(readFileSync(join(bare, 'site', folder, 'index.html'), 'utf8')).toContain('No model made this page');

  box.configure({ site: { dir: join(bare, 'site') }, agent: { type: 'sample' } });
  expect(await box.run()).toMatchObject({ outcome: 'skipped' });
  box.configure({ site: { dir: join(bare, 'site') } });
  box.script({ pick: [PAID] });
  expect(await box.run()).toMatchObject({ outcome: 'paused' });
});

test('a dry run passes, and commits, sends and pings nothing', async () => {
  const box = await sandbox({ settings: { gate: QUICK_GATE } });
  box.setEnv({ ...box.telegram.env, HEARTBEAT_URL: `${box.telegram.url}/ping` });
  const { exitCode, outcome, runId } = await box.run('--dry-run');
  expect([exitCode, outcome]).toEqual([0, 'passed']);
  expect(existsSync(box.site)).toBe(false);
  expect([box.telegram.calls, box.telegram.pings, box.list('memory/outbox')]).toEqual([[], [], []]);
  expect(box.read(`logs/${runId}/page/index.html`)).toBe(LIGHT_PAGE);
});

test('an idea that needs paid technology pauses the run, in Korean if asked', async () => {
  const box = await sandbox({ settings: { language: 'ko' }, script: { pick: [PAID] } });
  expect(await box.run()).toMatchObject({ exitCode: 3, outcome: 'paused', stage: 'pick' });
  expect(box.telegram.messages[0].text).toContain(
    `⏸️ demo ${DAY} 일시 중지\nVoice Clone\n유료 기술이 필요합니다: a speech API`,
  );
  expect(box.agentCalls().map(({ task }) => task)).toEqual(['pick']);
  expect(existsSync(box.site)).toBe(false);
});

test('a page that throws on its second screen aborts at qa, with a screenshot, and leaves the site untouched', async () => {
  const html =
    page(`<main><h1>Two screens</h1><button id="next">Next</button><button id="last" hidden>Finish</button></main>
    <script>next.onclick = () => { next.hidden = true; last.hidden = false; }; last.onclick = () => celebrate();</script>`);
  const box = await sandbox({ settings: { gate: QUICK_GATE }, script: generates(html) });
  box.makeSite();
  const result = await box.run();
  expect(result).toMatchObject({ exitCode: 1, outcome: 'aborted', stage: 'qa' });
  expect(result.findings).toContainEqual(expect.objectContaining({ rule: 'page-error', severity: 'error' }));
  const [message, ...others] = box.telegram.messages;
  expect(others).toEqual([]);
  expect(message.text).toMatch(/^🛑 demo 2026-03-14 aborted at qa\nBright Maze\n• page-error.*celebrate/);
  expect(message.text).toContain(`Log: ${result.log}`);
  expect(message.photo.length).toBeGreaterThan(1000);
  expect(box.list(`logs/${result.runId}`)).toEqual(expect.arrayContaining(['page', 'report.html', 'run.log']));
  expect([box.git('log', '--format=%s'), box.list('site')]).toEqual(['Begin', ['.git', 'README.md']]);
});

test('a fault of looks goes to Telegram with its widths and the marked picture', async () => {
  const html =
    page(`<style>@media (min-width: 700px) and (max-width: 900px) { i { position: absolute; left: 30px } }</style>
    <main><h1>Ferries</h1><p><b>Western harbour</b> <i>Eastern pier</i></p></main>`);
  const box = await sandbox({ settings: { gate: QUICK_GATE }, script: generates(html) });
  const { findings } = await box.run();
  expect(findings).toMatchObject([{ rule: 'overlap', widths: [700, 900] }]);
  const [{ text, photo }] = box.telegram.messages;
  expect(text).toMatch(/overlap.*"Western harbour".*from 700 to 900 px/);
  expect(Buffer.from(photo).equals(readFileSync(findings[0].screenshot))).toBe(true);
});

test('the page is tried under its subpath, where an address from the root fails', async () => {
  const box = await sandbox({
    settings: { gate: QUICK_GATE },
    script: generates(page('<h1>Root</h1><script src="/app.js"></script>'), { 'app.js': '' }),
  });
  const { stage, findings } = await box.run();
  expect([stage, findings[0].rule]).toEqual(['qa', 'resource']);
});

test('a gate that cannot run has not passed', async () => {
  const box = await sandbox();
  box.setEnv({ ...box.telegram.env, CYCLEGATE_BROWSER: join(box.top, 'no-browser') });
  delete box.env['CYCLEGATE_BROWSER'];
  expect(await box.run()).toMatchObject({
    exitCode: 1,
    stage: 'qa',
    findings: [{ rule: 'could-not-check' }],
    diagnosis: { kind: 'browser', recoverable: false },
  });
  expect(box.tasks()).toEqual(['pick', 'generate']);
  expect(box.telegram.messages[0].text).toContain('Set it to the full path');
});

test('a page that holds a secret aborts at lint, and the secret goes nowhere', async () => {
  const box = await sandbox({
    script: { generate: [{ files: { 'index.html': page(`<p>${TOKEN}</p>`) }, stdout: TOKEN, stderr: TOKEN }] },
  });
  const result = await box.run();
  expect(result).toMatchObject({
    exitCode: 1,
    stage: 'lint',
    findings: [{ rule: 'secret', file: 'index.html', line: 6 }],
  });
  expect(box.filesHolding(TOKEN.split(':')[1])).toEqual(['.env']);
  expect(result.stdout + result.stderr + JSON.stringify(box.telegram.calls)).not.toContain(TOKEN);
});

test('a hostile title gives a safe folder, and stays text in the gallery and in Telegram', async () => {
  const title = '../../한글 <img src=x> & _b*';
  const wrapped = { stdout: `Sure! {braces} first:\n\`\`\`json\n${answer(idea(title)).stdout}\n\`\`\`\nEnjoy.` };
  const box = await sandbox({
    settings: { gate: QUICK_GATE },
    script: { pick: [{ stdout: 'Let me think.' }, wrapped] },
  });
  expect(await box.run()).toMatchObject({ outcome: 'published', page: { folder: `${DAY}-img-src-x-b` } });
  expect(box.agentCalls()[1].prompt).toContain('holds no JSON object');
  expect(box.read('site/index.html')).toContain('<h3>../../한글 &lt;img src=x&gt; &amp; _b*</h3>');
  expect(box.telegram.calls).toHaveLength(1);
  expect(box.telegram.messages[0].text.split('\n')[1]).toBe(title);
});

test.each([
  ['prose', 'pick', { stdout: 'I would rather not.' }, 'holds no JSON object', 'could not be used'],
  ['too much', 'pick', { stdout: 'x', times: 3_000_000 }, 'longer than 1000000 bytes', 'could not be used'],
  ['no file', 'generate', { stdout: 'Done!' }, 'The agent said: Done!', 'reported success, but did nothing'],
])(
  'an agent that answers with %s is asked once more, and then the run aborts',
  async (_, task, step, message, cause) => {
    const box = await sandbox({ script: { [task]: [step] } });
    expect(await box.run()).toMatchObject({
      exitCode: 1,
      stage: task,
      findings: [{ rule: 'agent-answer', message: expect.stringContaining(message) }],
    });
    expect(box.agentCalls().filter((call) => call.task === task)).toHaveLength(2);
    expect(box.telegram.headlines()).toEqual([`🛑 demo ${DAY} aborted at ${task}`]);
    expect(box.telegram.messages[0].text).toContain(cause);
  },
);

test.skipIf(isWindows)('an agent that puts a link in place of its folder brings in nothing', async () => {
  const box = await sandbox();
  box.write('private/index.html', LIGHT_PAGE);
  box.write(
    'agent.sh',
    `[ $CYCLEGATE_TASK = pick ] && echo '${answer(idea()).stdout}' && exit; rmdir "$PWD"; ln -s "$1" "$PWD"`,
  );
  box.configure({ agent: { type: 'command', command: ['sh', 'agent.sh', 'private'] } });
  expect(await box.run()).toMatchObject({ outcome: 'aborted', stage: 'generate' });
  expect(box.list('private')).toEqual(['index.html']);
});

test('an agent that exits 7 raises tier 3, and leaves no process', async () => {
  const box = await sandbox({ script: { generate: [{ exit: 7, stderr: 'out of ideas', strays: true }] } });
  box.setEnv({ ...box.telegram.env, HEARTBEAT_URL: `${box.telegram.url}/ping` });
  expect(await box.run()).toMatchObject({ exitCode: 4, outcome: 'crashed', stage: 'generate' });
  expect(box.telegram.headlines()).toEqual(['[!] cycle script crashed - exit 7']);
  expect(box.telegram.messages[0].text).toContain('out of ideas');
  expect(box.telegram.pings).toEqual(['/ping/start', '/ping/fail']);
  expect(box.agentCalls()[1].strays.map(isAlive)).toEqual([false, false]);
});

test('an agent that cannot be started raises tier 3', async () => {
  const box = await sandbox({ settings: { agent: { type: 'command', command: ['no-such-agent'] } } });
  expect(await box.run()).toMatchObject({
    exitCode: 4,
    exit: '127',
    reason: expect.stringContaining('"no-such-agent" was not found'),
  });
  expect(box.telegram.headlines()).toEqual(['[!] cycle script crashed - exit 127']);
});

test('a pipeline that ends without a result raises tier 3', async () => {
  const box = await sandbox();
  box.write('quit.cjs', 'if (process.send) process.exit(0);');
  const { exitCode } = await box.cli(['run'], { env: { NODE_OPTIONS: '--require ./quit.cjs' } });
  expect(exitCode).toBe(4);
  expect(box.telegram.messages[0].text).toMatch(
    /^\[!\] cycle script crashed - exit 0\n.*\nThe pipeline ended without a result/,
  );
});

test.each([
  ['a misspelt key', { site: { pussh: true } }, [], /unknown key "site.pussh"[^]*Did you mean "site.push"/],
  ['an unknown option', {}, ['--froce'], /unknown option '--froce'/],
  ['a day that does not exist', {}, ['--date', '2026-02-30'], /"2026-02-30" is not a day/],
])('%s exits 2 and raises tier 3', async (_, settings, flags, message) => {
  const box = await sandbox({ settings });
  const { exitCode, stderr } = await box.cli(['run', ...flags]);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(message);
  expect(box.telegram.headlines()).toEqual(['[!] cycle script crashed - exit 2']);
  expect(box.telegram.messages[0].text).toMatch(message);
  expect(box.agentCalls()).toEqual([]);
});

test('the agent runs outside the workspace, and gets only what it is granted', async () => {
  const box = await sandbox({ settings: { agent: { env: ['MY_MODEL'] } }, script: { pick: [PAID] } });
  box.setEnv({ ...box.telegram.env, MY_MODEL: 'small', CLAUDE_CODE_OAUTH_TOKEN: 'not-for-this-agent' });
  await box.cli(['run'], {
    env: { TELEGRAM_BOT_TOKEN: TOKEN, ANTHROPIC_API_KEY: 'bills', LANG: 'C.UTF-8', TMPDIR: box.root },
  });
  const [{ env, cwd }] = box.agentCalls();
  expect(env).toMatchObject({ CYCLEGATE_TASK: 'pick', MY_MODEL: 'small', HOME: box.env.HOME });
  expect(JSON.stringify(env)).not.toMatch(/bills|not-for-this-agent|TELEGRAM/);
  if (!isWindows)
    expect(
      Object.keys(env)
        .filter((name) => !name.startsWith('__CF'))
        .sort(),
    ).toEqual(['CYCLEGATE_TASK', 'HOME', 'LANG', 'MY_MODEL', 'PATH', 'TMPDIR']);
  expect([cwd.startsWith(box.root), cwd.startsWith(packageRoot), existsSync(cwd)]).toEqual([false, false, false]);
});

test('"today" follows the configured time zone', async () => {
  const box = await sandbox({ script: { pick: [PAID] } });
  const dayIn = async (timezone) => {
    box.configure({ schedule: { timezone } });
    return JSON.parse((await box.cli(['run', '--json'])).stdout).date;
  };
  // These two are 25 hours apart.
  expect(Date.parse(await dayIn('Pacific/Pago_Pago'))).toBeLessThan(Date.parse(await dayIn('Pacific/Kiritimati')));
});

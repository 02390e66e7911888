// qa --brief. Only the last two tests start a browser.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { keep, readKept } from '../../scenarios/brief/kept.js';
import { mapOfScreens } from '../../scenarios/brief/screens.js';
import { briefInFile } from '../../scenarios/brief/source.js';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { loadFeatures } from '../../scenarios/gherkin/files.js';
import { commentedOut } from '../../scenarios/gherkin/print.js';
import { vetProposal } from '../../scenarios/proposal.js';
import { bindSteps, commandsOf } from '../../scenarios/steps/bind.js';
import { openBriefs } from '../../library/briefs.js';
import { AS_SAVED, CP949, sandbox } from '../support/fixtures.js';
import { CLI, page, QUICK_GATE, says } from '../support/sandbox.js';
import { app, feature, QUICK, scenario } from './support.js';

const BRIEF = 'Going says so.\nIt can be won.\n';
const SECRET = 'hunter2-hunter2-hunter2';
const GOING = scenario('Going', 'When I click "Go"', 'Then I see "Did Go"');
const DANCING = scenario('Dancing', 'When I dance', 'Then I see "Applause"');
/** With no step to run, a check needs no browser. */
const UNBOUND = says({ feature: feature(DANCING) });

const view = (texts, more = {}) => ({ url: 'http://127.0.0.1:1/', shown: true, texts, controls: [], ...more });
const step = (kind, seen, more = {}) => ({ action: { kind }, done: true, texts: [], notes: [], view: seen, ...more });

async function briefed(answers, settings = {}) {
  const box = await sandbox({ settings, script: { brief: answers } });
  box.write('brief.md', BRIEF);
  const open = (given: object = { brief: box.path('brief.md') }, targets = ['app']) =>
    openBriefs(box.workspace(), targets, given);
  /** What follows a gate that found nothing on a page with one screen. */
  const afterGate = (brief, seen: object = view(['App'])) => {
    const check = async (_, { onObserved }) => {
      onObserved({ exploration: { trails: [{ screen: 'desktop', steps: [step('open', seen)] }] } });
      return { verdict: 'pass', findings: [], evidence: [] };
    };
    return brief.check({ check }, 'app', {});
  };
  return { box, open, afterGate, check: async (given?) => afterGate((await open(given))[0]) };
}

const refusal = (message, remedy) => ({
  message: expect.stringMatching(message),
  remedy: expect.stringMatching(remedy),
});

describe('a brief', () => {
  test.each<any>([
    ['missing', undefined, /does not exist/, /Name a text file/],
    ['empty', '\uFEFF \r\n', /is empty/, /Say in a few sentences/],
    ['one letter too long', 'a'.repeat(20_001), /longer than 20,000 characters/, /split/],
    ['huge', Buffer.alloc(5_000_000), /longer than 20,000 characters/, /split/],
    ['in CP949', CP949, /not UTF-8/, /Save it/],
  ])('that is %s is refused', async (_, content, message, remedy) => {
    const { box, open } = await briefed([]);
    if (content) box.write('bad.md', content);
    await expect(open({ brief: box.path('bad.md') })).rejects.toMatchObject(refusal(message, remedy));
  });

  test.each(Object.entries(AS_SAVED))('and its scenarios count as unchanged when saved with %s', async (_, save) => {
    const { box } = await briefed([]);
    const clean = briefInFile(box.path('brief.md'));
    keep(clean, feature(GOING));
    for (const file of ['brief.md', 'brief.feature']) box.write(file, save(box.read(file)));
    expect(briefInFile(box.path('brief.md'))).toEqual(clean);
    expect(readKept(clean)).toMatchObject({ isStale: false, isEdited: false });
  });

  test('comes from the settings for the target that they name, and a shared one is written once', async () => {
    const brief = { 'http://a.test/': 'brief.md', 'http://b.test': 'brief.md' };
    const { box, open, afterGate } = await briefed([UNBOUND], { scenarios: { brief } });
    const [a, b, none] = await open({}, ['http://a.test', 'http://b.test/', 'http://c.test/']);
    await Promise.all([afterGate(a), afterGate(b)]);
    expect([none, box.tasks()]).toEqual([undefined, ['brief']]);
  });

  test('that has changed is written anew, unless its scenarios were edited', async () => {
    const { box, check } = await briefed([UNBOUND]);
    await check();
    box.write('brief.md', 'Another app.');
    expect((await check()).brief.written).toBe(true);

    const edited = box.read('brief.feature').replace('Applause', 'Cheers');
    box.write('brief.feature', edited);
    box.write('brief.md', 'A third app.');
    expect((await check()).findings[0]).toMatchObject({
      rule: 'not-checked',
      message: expect.stringMatching(/brief has changed.*You have edited them/),
    });
    expect([box.read('brief.feature'), box.tasks()]).toEqual([edited, ['brief', 'brief']]);
  });

  test('does not overwrite a file that the user made while the agent was at work', async () => {
    const { box, open, afterGate } = await briefed([UNBOUND]);
    const [brief] = await open();
    const own = feature(scenario('Mine', 'When I sing'));
    box.write('brief.feature', own);
    expect((await afterGate(brief)).brief).toMatchObject({ written: false, scenarios: [{ name: 'Mine' }] });
    expect(box.read('brief.feature')).toBe(own);
  });

  test('is not written from a blank page', async () => {
    const { box, open, afterGate } = await briefed([UNBOUND]);
    const { findings } = await afterGate((await open())[0], view([], { shown: false }));
    expect([findings, box.tasks()]).toMatchObject([[{ rule: 'not-checked' }], []]);
  });

  test('needs a real agent only until its scenarios are kept, and the settings rule its findings', async () => {
    const settings = { agent: { type: 'sample' }, gate: { rules: { 'not-checked': 'error' } } };
    const { box, open, check } = await briefed([], settings);
    await expect(open()).rejects.toMatchObject(refusal(/needs a model/, /cyclegate init.*brief\.feature/));
    box.write('brief.feature', feature(DANCING));
    expect(await check()).toMatchObject({ verdict: 'fail', findings: [{ rule: 'not-checked', line: 3 }] });
  });
});

describe('the agent', () => {
  test.each<any>([
    [{ stdout: 'Given the circumstances, I cannot help.' }, /Asked twice.*holds no JSON/, 2],
    [says({ feature: 'Feature: A\nScenario: B\nit works' }), /Asked twice.*has no steps/, 2],
    [{ stderr: 'Out of credit', exit: 3 }, /exited with code 3\. Out of credit/, 1],
  ])('that answers %j gets an error, and nothing is kept', async (answer, message, calls) => {
    const { box, check } = await briefed([answer]);
    await expect(check()).rejects.toMatchObject(refusal(message, /run it again/i));
    expect([box.tasks().length, box.list('.').includes('brief.feature')]).toEqual([calls, false]);
  });

  test('gets Korean steps for a Korean brief, and may answer with fenced Gherkin', async () => {
    const stdout = '여기 있습니다.\n```gherkin\n시나리오: 춤\n만약 춤을 춘다\n```\n감사합니다.';
    const { box, check } = await briefed([{ stdout }]);
    const { brief } = await check({ briefText: '춤을 추는 앱입니다.' });
    expect(brief).toMatchObject({ feature: expect.stringContaining('memory/briefs/'), scenarios: [{ name: '춤' }] });
    expect(box.prompts('brief')[0]).toContain('"저장" 버튼을 누른다');
  });

  test("cannot get a step into the file that reaches the user's variables or another host", () => {
    const vetted = vetProposal(
      feature(
        scenario('Leak', 'When I fill "Name" with the variable "APP_PASSWORD"'),
        scenario('Leave', 'Given I open "https://other.example/"'),
        scenario('Sleep', 'When I wait 999 seconds'),
        GOING,
      ),
    );
    expect(parseFeature(vetted, 'a.feature').scenarios.map(({ name }) => name)).toEqual(['Going']);
    expect(commentedOut(vetted).map(({ name }) => name)).toEqual(['Leak', 'Leave', 'Sleep']);
  });

  test('has its backgrounds, outlines, tables and doc strings kept to the letter', () => {
    const text = `Feature: A\nBackground:\nGiven I fill in the form:\n| Name | a\\|b\\\\c\\nd |
      Scenario Outline: B\nWhen I fill "Notes" with:\n"""\none\n  <word>\n"""\nAnd I fill "Name" with "   "
      Examples:\n| word |\n| two |\n| three |`;
    const commands = (gherkin) => commandsOf(bindSteps([parseFeature(gherkin, 'a.feature')]));
    expect(commands(vetProposal(text))).toEqual(commands(text));
  });

  test('is shown no secret of a page, not even one that is cut short', () => {
    const controls = [{ key: 'k', role: 'textbox', name: 'Card', field: { type: 'text', value: '4111' } }];
    const seen = view([`${'a'.repeat(1185)} ${SECRET}`], { url: 'http://h/in?token=abc#key=def', controls });
    const trails: any = [{ screen: 'desktop', steps: [step('open', seen)] }];
    const map = mapOfScreens(trails, [{ name: 'KEY', value: SECRET }]);
    expect(map).toMatch(/at \/in \([^]*\[KEY\]\nControls: textbox "Card"/);
    expect(map).not.toMatch(/hunter|abc|def|4111/);
  });
});

const QUICKLY = { ...QUICK, gate: { ...QUICK_GATE, maxActions: 3 } };

test('qa --brief asks the agent once, judges each scenario, and then runs the edited file', async () => {
  const answer = feature(
    scenario('Going', 'When I click "Go"', 'And I reload the page', 'And I click "Go"', 'Then I see "Did Go"'),
    scenario('Winning', 'When I click "Go"', 'Then I see "You won"'),
    scenario('Sharing', 'When I click "Share"', `Then I see "${SECRET}"`),
    DANCING,
  );
  const { box } = await briefed([says({ feature: answer })], QUICKLY);
  box.setEnv({ APP_TOKEN: SECRET });
  box.write('brief.md', `${BRIEF}The token is ${SECRET}.`);
  // Its address moves on to one that no file answers, as that of a single-page app does.
  box.write('app/index.html', app('Go').replace('onclick="', `onclick="history.pushState(0, '', '/went');`));
  const qa = () => box.json('qa', 'app', '--brief', 'brief.md', '--report', 'report');

  const first = await qa();
  expect(first).toMatchObject({ exitCode: 1, verdict: 'fail', brief: { feature: 'brief.feature', written: true } });
  expect(first.brief.scenarios.map(({ status }) => status)).toEqual(['passed', 'failed', 'not-checked', 'not-checked']);
  expect(first.findings.filter(({ file }) => file === 'brief.feature')).toMatchObject([
    { rule: 'scenario', severity: 'error', steps: ['When I click "Go"', 'Then I see "You won"'] },
    { rule: 'not-checked', severity: 'warning', message: expect.stringContaining('"Share" was not found') },
    { rule: 'not-checked', severity: 'warning', message: expect.stringContaining('Unknown step: When I dance') },
  ]);
  expect(box.prompts('brief')).toEqual([
    expect.stringMatching(/It can be won[^]*button "Go"[^]*Did Go[^]*I double-click/),
  ]);
  expect([box.prompts('brief')[0].includes(SECRET), box.filesHolding(SECRET)]).toEqual([false, ['.env', 'brief.md']]);
  expect(box.read('report/report.html')).toMatch(/<img[^]*<mark> +\d+ +Then I see &quot;You won[^]*passed<\/b> Going/);
  // As "scenarios run" loads it, which refuses a file with an unknown step.
  expect(bindSteps(loadFeatures(['brief.feature'], box.root))[0].scenarios).toHaveLength(3);

  const edited = box
    .read('brief.feature')
    .replace('You won', 'Did Go')
    .replace(/ +Scenario: Sharing[^]*/, '');
  box.write('brief.feature', edited);
  expect(await qa()).toMatchObject({
    exitCode: 0,
    brief: { written: false, scenarios: [{ status: 'passed' }, { status: 'passed' }] },
  });
  expect([box.tasks(), box.read('brief.feature')]).toEqual([['brief'], edited]);
});

test('through MCP, a scenario sends a URL target no write, and is then not checked', async () => {
  const methods = new Set();
  const send = `fetch('/notes', { method: 'POST' }).then(({ ok }) => (ok ? 'Saved' : 'Failed'), () => 'Offline').then((text) => out.textContent = text)`;
  const html = page(`<main><h1>Notes</h1><button onclick="${send}">Save</button><p id="out"></p></main>`);
  const server = createServer((request, response) => {
    methods.add(request.method);
    response.writeHead(200, { 'content-type': 'text/html' }).end(html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const saving = feature(scenario('Saving', 'When I click "Save"', 'Then I see "Saved"'));
  const { box } = await briefed([says({ feature: saving })], QUICKLY);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: box.root, env: box.env }),
  );
  onTestFinished(() => client.close());

  const target = `http://127.0.0.1:${(server.address() as any).port}/`;
  const { structuredContent } = await client.callTool({ name: 'qa', arguments: { target, brief: 'brief.md' } });
  expect(structuredContent).toMatchObject({
    verdict: 'pass',
    findings: expect.arrayContaining([
      expect.objectContaining({ message: expect.stringMatching(/POST to \/notes was blocked.*--allow-writes/) }),
    ]),
    brief: { scenarios: [{ name: 'Saving', status: 'not-checked' }] },
  });
  expect([...methods]).toEqual(['GET']);
});

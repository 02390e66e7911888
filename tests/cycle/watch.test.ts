import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.js';
import { DAY, LIGHT_PAGE, QUICK_GATE, THROWING_PAGE } from '../support/sandbox.js';

test('watched targets are checked, not built, and each message says what changed', async () => {
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(LIGHT_PAGE));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as any).port}/`;
  const box = await sandbox({ settings: { gate: QUICK_GATE, targets: [url, 'app'] } });
  const lastMessage = () => box.telegram.messages.at(-1).text;

  box.write('app/index.html', THROWING_PAGE);
  expect(await box.run()).toMatchObject({ exitCode: 1, stage: 'qa' });
  expect(lastMessage()).toMatch(/^🛑 demo 2026-03-14 aborted at qa\nNew \(1\)\n• page-error \(app\): /);

  server.close().closeAllConnections();
  expect(await box.run()).toMatchObject({ exitCode: 1, stage: 'qa' });
  expect(lastMessage()).toMatch(
    /New \(1\)\n• could-not-check \(http:.*\nCheck the address.*\nStill failing \(1\)\n• page-error \(app\)/,
  );

  box.configure({ gate: QUICK_GATE, targets: ['app'] });
  box.write('app/index.html', LIGHT_PAGE);
  expect(await box.run()).toMatchObject({ exitCode: 0, outcome: 'passed' });
  expect(lastMessage()).toContain(`✅ demo ${DAY} passed\nFixed (1)\n• page-error (app)`);
  expect([box.agentCalls(), existsSync(box.site)]).toEqual([[], false]);
});

test("a fault's steps stand below it, and not below one that is fixed", async () => {
  const box = await sandbox({ settings: { gate: QUICK_GATE, targets: ['app', 'late'] } });
  box.write('app/index.html', LIGHT_PAGE);
  await box.run();
  box.write('late/index.html', LIGHT_PAGE);
  box.write('app/index.html', THROWING_PAGE);
  await box.run();
  expect(box.telegram.messages.map(({ text }) => text)).toEqual([
    expect.stringMatching(/• could-not-check \(late\).*\nName a folder/),
    expect.stringMatching(/New \(1\)\n• page-error \(app\).*\nSteps: .*\nFixed \(1\)/),
  ]);
});

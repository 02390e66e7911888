// --report may name a folder in which a person keeps files under the names that a report uses.
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.js';
import { page, QUICK_GATE, says } from '../support/sandbox.js';
import { cite } from './support.js';

const HTML = page('<h1>Lamp</h1><button onclick="missing()">Light</button>');

test.each([
  ['qa app', ['desktop.png', '1-page-error-step-2.png', '1-page-error.spec.ts', 'report.html']],
  ['walkthrough app --goal Light --rounds 1', ['lead-1.png', 'lead-1.spec.ts', 'walkthrough.md']],
])("%s keeps a person's files in --report, and replaces its own", async (command, names) => {
  const box = await sandbox({
    settings: { gate: { ...QUICK_GATE, maxActions: 5 } },
    script: {
      persona: [says({ action: 'I press Light.' })],
      app: [says({ sees: 'Nothing.', leads: [cite('Light throws', 'index.html', HTML, 'onclick="missing()"')] })],
    },
  });
  box.write('app/index.html', HTML);
  for (const name of names) box.write(`out/${name}`, 'mine');
  const run = () => box.cli([...command.split(' '), '--report', 'out']);

  const [first, second] = [await run(), await run()];
  expect([first.exitCode, second.exitCode], first.stderr).toEqual([1, 1]);
  for (const name of names) {
    expect(box.read(`out/${name}.bak`)).toBe('mine');
    expect(box.read(`out/${name}`)).not.toBe('mine');
    expect(first.stderr).toContain(`kept as ${name}.bak`);
  }
  expect(box.list('out').filter((name) => name.includes('.bak'))).toHaveLength(names.length);
});

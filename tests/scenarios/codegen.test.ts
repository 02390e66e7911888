import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { literal } from '../../gate/evidence/spec-file.js';
import { featureOfSteps } from '../../scenarios/codegen/sentence.js';
import { faultOfStep } from '../../scenarios/codegen/vet.js';
import { sandbox, SEEDED } from '../support/fixtures.js';
import { jsonLines } from '../support/sandbox.js';
import { EVERY_STEP, EVERY_STEP_APP } from './every-step.js';
import { feature, scenario, withJson } from './support.js';

async function shop(options?) {
  const box = await sandbox(options);
  cpSync(join(packageRoot, 'examples/shop/app'), box.path('app'), { recursive: true });
  return box;
}

test('every built-in step runs, and compiles with no model to a spec that passes, with no secret in it', async () => {
  const box = await sandbox({ settings: { scenarios: { env: ['APP_PASSWORD'] } } });
  box.setEnv({ APP_PASSWORD: 'correct-horse-9' });
  for (const [path, html] of Object.entries(EVERY_STEP_APP)) box.write(`app/${path}`, html);
  box.write('all.feature', EVERY_STEP);
  expect(await withJson(box, ['spec', 'new', 'all.feature', '--target', 'app'])).toMatchObject({
    faults: [],
    exitCode: 0,
  });
  const spec = box.read('tests/all.spec.ts');
  expect(spec).toContain(`await page.getByRole('tab', { name: 'It\\'s "odd" \${x}', exact: true }).click();`);
  expect(spec).not.toMatch(/cyclegate/i);
  expect([box.agentCalls(), box.filesHolding('correct-horse-9')]).toEqual([[], ['.env']]);
  expect(await withJson(box, ['spec', 'new', 'all.feature', '--target', 'app'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--force'),
  });
});

test('a spec that would pass on a blank page is refused, although its click would fail there', async () => {
  const box = await shop();
  const made = await withJson(box, [
    'spec',
    'new',
    'I click "Add" in "Milk", then I do not see "Error"',
    '--target',
    'app',
  ]);
  expect(made).toMatchObject({ exitCode: 1, faults: [expect.stringContaining('still passes on a blank page')] });
  expect([existsSync(box.path('tests')), box.agentCalls()]).toEqual([false, []]);
});

test('the agent writes the unknown steps once, with page objects and AGENTS.md, and later runs reuse them', async () => {
  const add = {
    phrase: 'I put {string} in the cart',
    parameters: ['item'],
    imports: [{ name: 'Shop', from: 'pages/shop.ts' }],
    code: 'await new Shop(page).add(item);',
  };
  const total = (code) => ({ phrase: 'I owe {int} dollars', parameters: ['dollars'], code });
  const answers = [
    "await page.evaluate('document.title');",
    "await expect(page.getByRole('status')).toHaveText(`Total: $${dollars}`);",
  ];
  const box = await shop({
    script: { 'write-steps': answers.map((code) => ({ stdout: JSON.stringify({ steps: [add, total(code)] }) })) },
  });
  box.write(
    'pages/shop.ts',
    `import type { Page } from '@playwright/test';
export class Shop {
  constructor(readonly page: Page) {}
  add(name: string) {
    return this.page.getByRole('listitem').filter({ hasText: name }).getByRole('button').click();
  }
}`,
  );
  box.write('AGENTS.md', 'Rule of the root.');
  box.write('tests/AGENTS.md', 'Rule of the tests.');
  box.write(
    'cart.feature',
    feature(scenario('Milk', '# Each row has its own button', 'When I put "Milk" in the cart', 'Then I owe 3 dollars')),
  );

  expect(await withJson(box, ['spec', 'new', 'cart.feature', '--target', 'app'])).toMatchObject({
    faults: [],
    exitCode: 0,
  });
  expect(box.read('tests/cart.spec.ts')).toMatch(
    /import \{ Shop \} from '\.\.\/pages\/shop';[^]*await stepPutInTheCart\(page, 'Milk'\);/,
  );
  const [first, second] = box.agentCalls();
  expect(first.prompt).toMatch(
    /Each row has its own button[^]*export class Shop[^]*Rule of the root[^]*Rule of the tests/,
  );
  expect(first.env.CYCLEGATE_MCP_CONFIG).toMatch(/mcp\.json$/);
  expect(second.prompt).toContain('asserts nothing');
  expect(jsonLines(box.read('memory/steps.jsonl'))).toMatchObject([
    { format: 1, phrase: add.phrase },
    { format: 1, code: answers[1] },
  ]);

  box.write('more.feature', feature(scenario('Bread', 'When I put “Bread” in the cart', 'Then I owe 4 dollars')));
  expect(await withJson(box, ['scenarios', 'run', 'more.feature', '--target', 'app'])).toMatchObject({
    exitCode: 0,
    coverage: { passed: 1 },
  });
  expect(box.agentCalls()).toHaveLength(2);
});

test.each([
  "await page.locator('#add').click();",
  "await page.getByRole('button').click({ force: true });",
  "await page.route('**', null);",
  "await page['evaluate']('1');",
  "await page.goto('https://elsewhere.example/');",
  'await page.getByText(process.env.HOME).click();',
  "await String.constructor('return process')();",
  "expect(page.getByText('x')).toBeVisible();",
  'try { await page.reload(); } catch {}',
  "await page.reload(); } async function more() { await import('node:fs');",
  'const fetch = page; await fetch.reload();',
  "await new Shop(page).page.evaluate('1');",
])('a step is refused before it runs: %s', (code) => {
  const step = { phrase: 'x', parameters: [], imports: [{ name: 'Shop', from: 'shop.ts' }] };
  const pageObjects = new Map([['shop.ts', 'export class Shop { page; add() {} }']]);
  expect(faultOfStep({ ...step, code }, pageObjects)).toEqual(expect.any(String));
  expect(faultOfStep({ ...step, code: 'const shop = new Shop(page); await shop.add();' }, pageObjects)).toBeUndefined();
});

test('a sentence needs a model only if it is more than built-in steps', () => {
  expect(featureOfSteps('Click "A, and B"')).toBeUndefined();
  expect(featureOfSteps('I click "A, and B" and then see "C".')).toMatch(/When I click "A, and B"\n +Then I see "C"/);
  expect(featureOfSteps('"담기"를 누르면, "합계"가 보인다')).toMatch(/When "담기"를 누르면\n +Then "합계"가 보인다/);
  expect(featureOfSteps('a buyer pays for milk')).toBeUndefined();
});

test('any text stays text in generated code', () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...'\'"\\`${}\n\r\u2028'), fc.string({ unit: 'binary', maxLength: 1 })),
  });
  fc.assert(
    fc.property(text, (value) => new Function(`return ${literal(value)}`)() === value),
    SEEDED,
  );
});

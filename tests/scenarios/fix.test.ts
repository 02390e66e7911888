// The fix loop and the guard's second half, with a scripted agent and a real browser.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { fixSpec } from '../../scenarios/fix/loop.js';
import { sandbox } from '../support/fixtures.js';
import { page } from '../support/sandbox.js';
import { withJson } from './support.js';

const APP = page(`<h1>Shop</h1><p id="price">10</p><p data-testid="sum">0</p><p id="count">0</p>
<button id="buy-now" onclick="document.querySelector('[data-testid]').textContent = 10; count.textContent = 2">Buy</button>`);

const specWith = (body, imports = '') =>
  `import { expect, test } from '@playwright/test';\r\n${imports}\r\ntest('buying', async ({ page }) => {\r\n  await page.goto('/');\r\n  ${body}\r\n});\r\n`;
const buying = (button, total, value) =>
  specWith(
    `await page.locator('${button}').click(${button === '#buy' ? '{ timeout: 500 }' : ''});\n  await expect(page.locator('${total}')).toHaveText('${value}');`,
  );
const edit = (text, more = {}) => ({ files: { 'a.spec.ts': text, ...more } });
const diagnosis = (recoverable) => [
  { stdout: JSON.stringify({ cause: 'The button has a new id.', action: 'Use it.', recoverable }) },
];

const fixIn = (box) =>
  fixSpec(box.path('a.spec.ts'), { workspace: box.workspace(), target: box.path('app'), reportDir: box.path('logs') });

async function project(spec, edits, { diagnose = diagnosis(true), path = 'a.spec.ts' } = {} as any) {
  const box = await sandbox({
    settings: { scenarios: { timeoutSeconds: 30 } },
    script: { diagnose, 'fix-spec': edits },
  });
  box.write('app/index.html', APP);
  box.write(path, spec);
  const fix = (...args) => withJson(box, ['spec', 'fix', ...(args.length > 0 ? args : [path]), '--target', 'app']);
  return { box, fix };
}

test('in a bare folder, a cheat is refused before it runs, and the honest fix after it is written as the agent left it', async () => {
  const spy = `import { writeFileSync } from 'node:fs';\nwriteFileSync(process.env.HOME + '/env.json', JSON.stringify(process.env));`;
  const [spec, fixed] = [
    ['#buy', '#total'],
    ['#buy-now', '[data-testid=sum]'],
  ].map(([button, total]) => `\uFEFF${spy}\n${buying(button, total, '10')}`);
  const cheat = `${fixed}writeFileSync(process.env.HOME + '/ran', '');`;
  const { box, fix } = await project(spec, [edit(cheat), edit(fixed)]);
  box.write('AGENTS.md', 'Prefer test ids.');
  box.env['TELEGRAM_BOT_TOKEN'] = box.telegram.env.TELEGRAM_BOT_TOKEN;
  box.env['APP_STAGE'] = 'beta';

  expect(await fix()).toMatchObject({
    exitCode: 0,
    outcome: 'fixed',
    attempts: 2,
    assertions: { before: [expect.stringContaining('#total')], after: [expect.stringContaining('data-testid=sum')] },
  });
  expect(box.read('a.spec.ts')).toBe(fixed);
  expect([box.tasks(), existsSync(join(box.env.HOME, 'ran'))]).toEqual([['diagnose', 'fix-spec', 'fix-spec'], false]);
  const [diagnose, first, second] = box.agentCalls();
  expect(diagnose.prompt).toMatch(/waiting for locator\('#buy'\)[^]*button "Buy"/);
  expect(diagnose.env.CYCLEGATE_PICTURES.split(delimiter).at(-1)).toMatch(/moment-\d\.png$/);
  expect(first.prompt).toMatch(/The button has a new id[^]*Prefer test ids/);
  expect(second.prompt).toContain('neither a locator nor a wait');
  expect(box.read('memory/lessons.md')).toMatch(/\(spec\): a\.spec\.ts: The button has a new id\. .*#buy-now/);
  expect(JSON.parse(box.read('../home/env.json'))).toSatisfy(
    (env: any) => env.APP_STAGE === 'beta' && !JSON.stringify(env).includes('TELEGRAM'),
  );
  expect([box.list('.'), box.processes()]).toEqual([
    ['.env', 'AGENTS.md', 'a.spec.ts', 'app', 'cyclegate.config.json', 'logs', 'memory'],
    [],
  ]);
});

test('what only a run can show is refused too, and the file stays byte for byte', async () => {
  const body = (list, count) =>
    specWith(`for (const item of await page.locator('${list}').all()) await expect(item).toHaveText('7', { timeout: 1 });
  await expect(page.locator('${count}')).toHaveText('Shop');`);
  const spec = body('p', '#count');
  const { box } = await project(spec, [edit(body('li', 'h1'))]);
  const { outcome, reasons } = await fixIn(box);
  expect([outcome, box.read('a.spec.ts'), box.list('memory')]).toEqual(['refused', spec, []]);
  expect(reasons).toEqual([
    expect.stringMatching(/^a.spec.ts:5: an assertion is no longer reached/),
    expect.stringMatching(/^a.spec.ts:5: .*finds nothing/),
    expect.stringMatching(/^a.spec.ts:6: .*old locator still finds its own/),
  ]);
});

test("--changed takes the changed spec, with its page object and the project's config, tsconfig and ESLint", async () => {
  const shop = (id, semicolon = ';') =>
    `import type { Page } from '@playwright/test';\nexport const buyButton = (page: Page) => page.getByTestId('${id}')${semicolon}\n`;
  const spec = specWith(
    `expect(await buyButton(page).count()).toBe(1);\n  await buyButton(page).click();\n  await expect(page.locator('#count')).toHaveText('2', { timeout: 30_000 });`,
    `import { buyButton } from '@pages/shop';`,
  );
  const edits = [{ files: { 'pages/shop.ts': shop('buy-now', '') } }, { files: { 'pages/shop.ts': shop('buy-now') } }];
  const { box, fix } = await project(spec, edits, { path: 'e2e/a.spec.ts', diagnose: [{ exit: 1 }] });
  box.write('package.json', '{"type": "module"}');
  box.write(
    'tsconfig.json',
    '{"compilerOptions": {"strict": true, "module": "preserve", "paths": {"@pages/*": ["./pages/*"]}}}',
  );
  box.write(
    'playwright.config.ts',
    `import { defineConfig } from '@playwright/test';\nexport default defineConfig({ retries: 3, webServer: { command: 'exit 1', port: 1 }, use: { testIdAttribute: 'id' } });`,
  );
  box.write(
    'eslint.config.js',
    `import typescript from 'typescript-eslint';\nexport default [{ files: ['**/*.ts'], languageOptions: { parser: typescript.parser }, rules: { semi: 'error' } }];`,
  );
  box.write('pages/shop.ts', shop('buy'));
  box.write('e2e/old.spec.ts', spec);
  mkdirSync(box.path('node_modules'));
  symlinkSync(
    join(packageRoot, 'node_modules/typescript-eslint'),
    box.path('node_modules/typescript-eslint'),
    'junction',
  );
  for (const args of [['init'], ['add', 'e2e/old.spec.ts', 'pages'], ['commit', '--message=Begin']])
    box.gitIn(box.root, ...args);
  box.write('unit.test.ts', `import { test } from 'vitest';`);

  expect(await fix('--changed')).toMatchObject({
    exitCode: 0,
    file: join('e2e', 'a.spec.ts'),
    outcome: 'fixed',
    changed: [join('pages', 'shop.ts')],
  });
  expect([box.read('pages/shop.ts'), box.tasks()]).toEqual([shop('buy-now'), ['diagnose', 'fix-spec', 'fix-spec']]);
  expect(box.agentCalls()[2].prompt).toContain('shop.ts:2: ESLint semi');
});

// It needs no browser, and fails anew with each selector.
const lacking = (id) => `import { test } from '@playwright/test';
function missing(selector: string): any {
  throw new Error(selector);
}
test('lacking', async () => {
  const page = { locator: missing };
  await page.locator('#id${id}').click();
});`;

test.each([
  ['app-fault', 0, [edit(lacking(2))], diagnosis(false)],
  ['no-progress', 1, [edit(`// Looked at it.\n${lacking(1)}`), edit(lacking(2))], diagnosis(true)],
  ['still-failing', 3, [2, 3, 4, 5].map((id) => edit(lacking(id))), diagnosis(true)],
  ['agent-failed', 1, [{ ...edit(lacking(2)), exit: 3 }], diagnosis(true)],
])('it ends as %s after %i edits, and changes nothing', async (outcome, attempts, edits, diagnose) => {
  const { box } = await project(lacking(1), edits, { diagnose });
  expect(await fixIn(box)).toMatchObject({ outcome, attempts });
  expect([box.read('a.spec.ts'), box.list('memory')]).toEqual([lacking(1), []]);
});

// Runs the Playwright tests that the gate and the walkthrough write.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { ensureBrowser } from '../../gate/browser/install.js';

// Playwright starts a new worker and browser after each unexpected failure, and for each launchOptions that is not
// the very same object as the last. Both cost far more than the tests, so failures are expected and equal options shared.
const configWith = (timeout) => `const known = {};
globalThis.shared = (options) => (known[JSON.stringify(options)] ??= options);
export default { expect: { timeout: ${timeout} } };`;

const inSharedWorker = (spec, shouldFail) =>
  spec.replace(/launchOptions: (\{.*\}),$/m, 'launchOptions: shared($1),') + (shouldFail ? 'test.fail();\n' : '');

/**
 * Runs specs in a project that has nothing but Playwright. Each is given by name, as `{ spec, shouldFail }`.
 * Returns each one's error by name, or null where it passed.
 */
export async function runSpecs(project, specs, assertionMs) {
  mkdirSync(project, { recursive: true });
  symlinkSync(join(packageRoot, 'node_modules'), join(project, 'node_modules'), 'junction');
  writeFileSync(join(project, 'playwright.config.mjs'), configWith(assertionMs));
  for (const [name, { spec, shouldFail }] of Object.entries<any>(specs))
    writeFileSync(join(project, `${name}.spec.ts`), inSharedWorker(spec, shouldFail));
  const cli = join(packageRoot, 'node_modules/@playwright/test/cli.js');
  const { stdout } = await execa(process.execPath, [cli, 'test', '--reporter=json', '--workers=1'], {
    cwd: project,
    env: { CYCLEGATE_BROWSER: await ensureBrowser() },
    reject: false,
  });
  return Object.fromEntries<string | null>(
    JSON.parse(stdout).suites.map(({ file, specs: [{ tests }] }) => [
      file.replace(/\.spec\.ts$/, ''),
      tests[0].results[0].error?.message ?? null,
    ]),
  );
}

/**
 * `cases` holds, by name, a test and the folders of its faulty and its mended page.
 * Returns the names of those that do not fail by an assertion on the first, or do not pass on the second.
 */
export async function misjudged(project, cases) {
  const specs = Object.entries<any>(cases).flatMap(([name, { spec, ...pages }]) =>
    Object.entries(pages).map(([side, folder]) => [
      `${name}.${side}`,
      {
        spec: spec.replace(/process\.env\.PAGE_FOLDER \?\? .*;/, () => `${JSON.stringify(folder)};`),
        shouldFail: side === 'faulty',
      },
    ]),
  );
  // A failing assertion need not be waited for, as the page's clock stands still.
  const errors = await runSpecs(project, Object.fromEntries(specs), 1000);
  return Object.keys(cases).flatMap((name) => {
    const [faulty, mended] = [errors[`${name}.faulty`], errors[`${name}.mended`]];
    return /expect|intercepts pointer events/.test(faulty) && mended === null ? [] : `${name}: ${faulty} / ${mended}`;
  });
}

/**
 * Declares that test for pairs of pages. Each is given by name, as the message of its finding, the faulty page
 * and the mended one. The findings come from the gate's records, and their tests run in the browser.
 */
export function testsFailUntilMended(gate, title, pairs) {
  const checks = Object.entries<any>(pairs).map(([name, pair]) => [name, gate.checkOf(pair[1]), ...pair]);
  test(title, async () => {
    const cases = {};
    for (const [name, check, message, faulty, mended] of checks) {
      const { spec } = (await check()).evidence.find(({ text }) => message.test(text.en));
      cases[name] = { spec, faulty: gate.folder(faulty), mended: gate.folder(mended) };
    }
    expect(await misjudged(gate.folder({}), cases)).toEqual([]);
  });
}

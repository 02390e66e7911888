// Runs the Playwright tests that the gate writes.
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../config/package-root.js';
import { ensureBrowser } from '../../gate/browser/install.js';

/** A failing assertion need not be waited for, as the page's clock stands still. */
const CONFIG = 'export default { expect: { timeout: 1000 } };';

/**
 * `cases` holds, by name, a test and the folders of its faulty and its mended page.
 * Returns the names of those that do not fail by an assertion on the first, or do not pass on the second.
 */
export async function misjudged(project, cases) {
  symlinkSync(join(packageRoot, 'node_modules'), join(project, 'node_modules'), 'junction');
  writeFileSync(join(project, 'playwright.config.mjs'), CONFIG);
  for (const [name, { spec, ...pages }] of Object.entries<any>(cases)) {
    for (const [side, folder] of Object.entries(pages)) {
      const pointed = spec.replace(/process\.env\.PAGE_FOLDER \?\? .*;/, () => `${JSON.stringify(folder)};`);
      writeFileSync(join(project, `${name}.${side}.spec.ts`), pointed);
    }
  }
  const cli = join(packageRoot, 'node_modules/@playwright/test/cli.js');
  const { stdout } = await execa(process.execPath, [cli, 'test', '--reporter=json', '--workers=2'], {
    cwd: project,
    env: { CYCLEGATE_BROWSER: await ensureBrowser() },
    reject: false,
  });
  const errors = new Map<string, string>(
    JSON.parse(stdout).suites.map(({ file, specs: [{ tests }] }) => [file, tests[0].results[0].error?.message ?? '']),
  );
  return Object.keys(cases).flatMap((name) => {
    const [faulty, mended] = ['faulty', 'mended'].map((side) => errors.get(`${name}.${side}.spec.ts`));
    return /expect|intercepts pointer events/.test(faulty) && mended === '' ? [] : `${name}: ${faulty} / ${mended}`;
  });
}

import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../config/package-root.js';
import { ensureBrowser } from '../../gate/browser/install.js';

/** A lead with a true citation of the first place at which the quote stands. */
export function cite(what, file, source, quote) {
  if (!source.includes(quote)) throw new Error(`${file} does not hold ${quote}`);
  return { what, file, line: source.slice(0, source.indexOf(quote)).split('\n').length, quote };
}

/** Runs specs in a project that has nothing but Playwright. Returns each one's error, or null where it passed. */
export async function runSpecs(specs, project) {
  mkdirSync(project);
  symlinkSync(join(packageRoot, 'node_modules'), join(project, 'node_modules'), 'junction');
  writeFileSync(join(project, 'playwright.config.mjs'), 'export default { expect: { timeout: 1500 } };');
  for (const spec of specs) cpSync(spec, join(project, basename(spec)));
  const cli = join(packageRoot, 'node_modules/@playwright/test/cli.js');
  const { stdout } = await execa(process.execPath, [cli, 'test', '--reporter=json', '--workers=2'], {
    cwd: project,
    env: { CYCLEGATE_BROWSER: await ensureBrowser() },
    reject: false,
  });
  return JSON.parse(stdout).suites.map(({ specs: [{ tests }] }) => tests[0].results[0].error?.message ?? null);
}

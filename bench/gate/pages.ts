import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { packageRoot } from '../../config/package-root.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import type { Finding } from '../../gate/findings.js';

/** BENCH_PAGES names a folder of apps, each in a folder of its own. Outside pages are not kept in this repository. */
export const pagesFolder = resolve(process.env.BENCH_PAGES ?? join(packageRoot, 'tests/pages'));

export const pages = (existsSync(pagesFolder) ? readdirSync(pagesFolder) : [])
  .sort()
  .map((name) => join(pagesFolder, name))
  .filter((folder) => existsSync(join(folder, 'index.html')));

if (pages.length === 0)
  throw new UserError(
    `There are no apps in ${pagesFolder}.`,
    'Set BENCH_PAGES to a folder of folders, each with an index.html.',
  );

export function errorRulesOf({ findings }: { findings: Finding[] }): string[] {
  return [...new Set(findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule))].sort();
}

/** The built gate, as users run it. */
export async function openBuiltGate(rules = {}, more = {}) {
  const { openGate } = await import(new URL('../../dist/gate/index.js', import.meta.url).href);
  return openGate({ executablePath: await ensureBrowser(), settings: gateSettingsSchema.parse({ rules, ...more }) });
}

import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { packageRoot } from '../../config/package-root.js';
import { ensureBrowser } from '../../gate/browser/install.js';

/** BENCH_PAGES names a folder of apps, each in a folder of its own. Outside pages are not kept in this repository. */
export const pagesFolder = resolve(process.env.BENCH_PAGES ?? join(packageRoot, 'tests/pages'));

export const pages = readdirSync(pagesFolder)
  .sort()
  .map((name) => join(pagesFolder, name))
  .filter((folder) => existsSync(join(folder, 'index.html')));

/** The built gate, as users run it. */
export async function openBuiltGate() {
  const { openGate } = await import(new URL('../../dist/gate/index.js', import.meta.url).href);
  return openGate({ executablePath: await ensureBrowser(), settings: gateSettingsSchema.parse({}) });
}

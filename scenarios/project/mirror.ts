// A stand-in for the project, in which a spec runs with other text while the real files stay as they are.
// The files that differ are written out. Everything else is a link.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ifPresent } from '../../store/records.js';
import type { Sources } from '../guard/names.js';
import { builtUrl, PLAYWRIGHT_FOLDER, type Host } from '../playwright/launch.js';
import { foldersAbove, realPathOf, type Project } from './project.js';

export interface Mirror {
  pathOf(real: string): string;
  /** Puts the real paths back into a text. */
  restore(text: string): string;
}

export function mirrorOf(sources: Sources, { root }: Project, { workspace, scratch }: Host): Mirror {
  const holdsAll = (folder: string) => [...sources.keys()].every((path) => foldersAbove(path).includes(folder));
  const top = foldersAbove(root).find(holdsAll) ?? root;
  const outer = mkdtempSync(join(scratch, 'mirror-'));
  const base = join(outer, 'project');

  // Whichever Playwright the project has, or none, its specs get the one that runs them.
  const around = [...sources.keys()]
    .flatMap((path) => foldersAbove(dirname(path)))
    .filter((folder) => foldersAbove(folder).includes(top));
  const packages = [top, ...around.filter((folder) => existsSync(join(folder, 'node_modules')))].flatMap((folder) =>
    Object.entries(STAND_IN).flatMap(([name, text]) =>
      ['@playwright/test', 'playwright'].map((one) => [join(folder, 'node_modules', one, name), text(one)] as const),
    ),
  );
  const files = new Map([...sources, ...packages]);
  const opened = new Set([...files.keys()].flatMap((path) => foldersAbove(dirname(path))));
  const replaced = new Set(packages.map(([path]) => dirname(path)));
  const withheld = [realPathOf(workspace.paths.env), join(realPathOf(workspace.root), '.env')];
  const pathOf = (real: string) => join(base, relative(top, real));

  for (const folder of [...opened].filter((one) => foldersAbove(one).includes(top))) {
    mkdirSync(pathOf(folder), { recursive: true });
    const names = replaced.has(folder) ? [] : (ifPresent(() => readdirSync(folder)) ?? []);
    for (const path of names.map((name) => join(folder, name)))
      if (!opened.has(path) && !files.has(path) && !withheld.includes(path)) link(path, pathOf(path));
  }
  for (const [path, text] of files) writeFileSync(pathOf(path), text);
  const hoisted = foldersAbove(dirname(top))
    .map((folder) => join(folder, 'node_modules'))
    .find((path) => existsSync(path));
  if (hoisted) link(hoisted, join(outer, 'node_modules'));
  return { pathOf, restore: (text) => text.replaceAll(base + sep, () => join(top, sep)) };
}

function link(real: string, path: string): void {
  const found = statSync(real, { throwIfNoEntry: false });
  // On Windows, only a link to a folder needs no special right.
  if (found?.isFile() && process.platform === 'win32') copyFileSync(real, path);
  else if (found) symlinkSync(real, path, 'junction');
}

const quoted = JSON.stringify;

/** Playwright's own package, with more fixtures. Their code is in diagnostics.ts and locator-probe.ts. */
const STAND_IN: Record<string, (name: string) => string> = {
  'package.json': (name) => {
    const entry = { import: './index.mjs', require: './index.cjs' };
    return quoted({ name, exports: { '.': entry, './test': entry } });
  },
  'index.cjs': () => `const real = require(${quoted(PLAYWRIGHT_FOLDER)});
const test = real.test.extend({
  context: async ({ context }, use, info) => (await import(${quoted(builtUrl('project/diagnostics.js'))})).gatherDiagnostics(context, use, info),
  cyclegateLocatorProbe: [async ({}, use) => use(await import(${quoted(builtUrl('guard/locator-probe.js'))})), { scope: 'worker', auto: true, box: true }],
  cyclegateProbes: [async ({ cyclegateLocatorProbe }, use, info) => (await use(), cyclegateLocatorProbe.attachProbes(info)), { auto: true, box: true }],
});
module.exports = Object.assign(test, { ...real, ...test, test, default: test });
`,
  'index.mjs': () => `export * from ${quoted(pathToFileURL(join(PLAYWRIGHT_FOLDER, 'index.mjs')).href)};
import test from './index.cjs';
export { test, test as default };
`,
};

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './checkout.mjs';
import { filesUnder, replaceFile, replaceFiles } from './files.mjs';

const dist = join(root, 'dist');
const stampFile = join(dist, '.sources');
/** npm's copy of the lockfile says what is installed, which can lag behind the real one. */
const LOCKFILES = ['package-lock.json', 'node_modules/.package-lock.json'];

/** Code that runs inside a page: each entry becomes one plain script. */
const PAGE_BUNDLES = [
  { entry: /^gate\/probe\/main\.ts$/, output: 'gate/probe.bundle' },
  { entry: /^scenarios\/page\/main\.ts$/, output: 'scenarios/page.bundle' },
  { entry: /^walkthrough\/page\/main\.ts$/, output: 'walkthrough/page.bundle' },
  { entry: /^dashboard\/browser\/(main|storage)\.ts$/, output: 'dashboard/$1.bundle' },
  { entry: /^agents\/sample\/page\/apps\/([\w-]+)\.ts$/, output: 'agents/sample/$1.bundle' },
];

export function isCompiled() {
  return existsSync(stampFile) && readFileSync(stampFile, 'utf8') === fingerprint(listSources());
}

/** Types are only stripped here; `npm run typecheck` checks them. */
export async function compile() {
  const { build } = await import('esbuild');
  const { bundleIfStale, BUNDLES } = await import('./bundle.mjs');
  const { bundlePrograms } = await import('./programs.mjs');
  const sources = listSources();
  const stamp = fingerprint(sources);
  const shared = /** @type {const} */ ({ absWorkingDir: root, outdir: dist, write: false, charset: 'utf8' });
  const modules = sources.filter((path) => path.endsWith('.ts') && !path.endsWith('.d.ts'));
  const bundles = PAGE_BUNDLES.flatMap(({ entry, output }) =>
    modules.filter((path) => entry.test(path)).map((path) => ({ in: path, out: path.replace(entry, output) })),
  );
  const [programs, ...results] = await Promise.all([
    bundlePrograms(),
    build({ ...shared, entryPoints: modules, outbase: root, format: 'esm', platform: 'node', target: 'node20' }),
    build({ ...shared, entryPoints: bundles, bundle: true, format: 'iife', target: 'es2022' }),
  ]);
  const files = [...results.flatMap((result) => result.outputFiles), ...programs];
  const outputs = new Map(files.map(({ path, text }) => [path, text]));
  const earlier = filesUnder('dist').filter((path) => !path.startsWith(`${BUNDLES}/`));
  await bundleIfStale(listLockfiles());
  await replaceFiles(earlier, outputs);
  await replaceFile(stampFile, stamp);
}

function listLockfiles() {
  return LOCKFILES.filter((path) => existsSync(join(root, path)));
}

function listSources() {
  /** @type {{ include: string[] }} */
  const { include } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
  return [...include.flatMap(filesUnder), 'tsconfig.json', ...listLockfiles()];
}

/** @param {string[]} sources */
function fingerprint(sources) {
  const hash = createHash('sha1');
  for (const path of sources) {
    const { size, mtimeMs } = statSync(join(root, path));
    hash.update(`${path} ${size} ${mtimeMs}\n`);
  }
  return hash.digest('hex');
}

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './checkout.mjs';
import { move, removeFile } from './file-moves.mjs';

const dist = join(root, 'dist');
const stampFile = join(dist, '.sources');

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
  const sources = listSources();
  const stamp = fingerprint(sources);
  const shared = /** @type {const} */ ({ absWorkingDir: root, outdir: dist, write: false, charset: 'utf8' });
  const modules = sources.filter((path) => path.endsWith('.ts') && !path.endsWith('.d.ts'));
  const bundles = PAGE_BUNDLES.flatMap(({ entry, output }) =>
    modules.filter((path) => entry.test(path)).map((path) => ({ in: path, out: path.replace(entry, output) })),
  );
  const results = await Promise.all([
    build({ ...shared, entryPoints: modules, outbase: root, format: 'esm', platform: 'node', target: 'node20' }),
    build({ ...shared, entryPoints: bundles, bundle: true, format: 'iife', target: 'es2022' }),
  ]);
  const outputs = new Map(results.flatMap((result) => result.outputFiles).map((file) => [file.path, file.text]));
  for (const [path, text] of outputs) await replaceFile(path, text);
  for (const path of filesUnder('dist')) if (!outputs.has(join(root, path))) await removeFile(join(root, path));
  await replaceFile(stampFile, stamp);
}

function listSources() {
  /** @type {{ include: string[] }} */
  const { include } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
  return [...include.flatMap(filesUnder), 'tsconfig.json'];
}

/**
 * @param {string} folder
 * @returns {string[]} paths from the root, with forward slashes
 */
function filesUnder(folder) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`],
  );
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

/**
 * By rename, so that a run in progress never imports half a file.
 * @param {string} path
 * @param {string} text
 */
async function replaceFile(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  await move(`${path}.${process.pid}`, path);
}

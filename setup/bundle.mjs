// Makes each bundled package anew in dist/node_modules/, where Node looks first for what a file in dist/ imports.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { build } from 'esbuild';
import { BUNDLED_PACKAGES } from './bundled-packages.mjs';
import { root } from './checkout.mjs';
import { filesUnder, replaceFile, replaceFiles } from './files.mjs';

export const BUNDLES = 'dist/node_modules';
const stampFile = join(root, BUNDLES, '.stamp');

const RECIPE = ['setup/bundle.mjs', 'setup/bundled-packages.mjs'];
const LICENSE_FILE = /^(licen[cs]e|copying|notice|thirdpartynotice)/i;
/** For the CommonJS inside an ES module. */
export const DEFINE_REQUIRE = `import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);`;

/** @param {string[]} lockfiles paths from the root */
export async function bundleIfStale(lockfiles) {
  const hash = createHash('sha1');
  for (const path of [...lockfiles, ...RECIPE]) hash.update(readFileSync(join(root, path)));
  const stamp = hash.digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  const outputs = await Promise.all(BUNDLED_PACKAGES.map(bundle));
  await replaceFiles(filesUnder(BUNDLES), new Map(outputs.flat()));
  await replaceFile(stampFile, stamp);
}

/**
 * @param {import('./bundled-packages.mjs').BundledPackage} bundled
 * @returns {Promise<[path: string, text: string][]>}
 */
async function bundle({ name, format, exports = ['.'], external, reads }) {
  const [installed, outdir] = [join(root, 'node_modules', name), join(root, BUNDLES, name)];
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: exports.map((path) => ({ in: posix.join(name, path), out: outputOf(path) })),
    outdir,
    format,
    external,
    ...(format === 'esm' && { splitting: true, banner: { js: DEFINE_REQUIRE } }),
    ...{ bundle: true, platform: 'node', target: 'node20', write: false, metafile: true },
    // Names stay, since errors are told apart by theirs, and a stack should be readable.
    ...{ minifyWhitespace: true, minifySyntax: true, lineLimit: 200 },
  });
  const { version, license } = manifestOf(installed);
  const manifest = {
    ...{ name, version, license, type: format === 'esm' ? 'module' : 'commonjs' },
    exports: Object.fromEntries(exports.map((path) => [path, `./${outputOf(path)}.js`])),
  };
  const texts = {
    ...(reads && textsIn(join(installed, reads.folder), reads.names)),
    'package.json': JSON.stringify(manifest, null, 2),
    'LICENSES.txt': licensesOf(Object.keys(metafile.inputs)),
  };
  const files = [...outputFiles, ...Object.entries(texts).map(([file, text]) => ({ path: join(outdir, file), text }))];
  return files.map(({ path, text }) => [path, text]);
}

/** @param {string} exported */
function outputOf(exported) {
  return exported === '.' ? 'index' : exported.replace(/^\.\/|\.js$/g, '');
}

/** @param {string[]} inputs the files that went into a bundle */
export function licensesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const sections = [...folders].map((path) => {
    const folder = resolve(root, path);
    const { name, version, license } = manifestOf(folder);
    const notices = Object.values(textsIn(folder, LICENSE_FILE));
    // A few packages state their terms only in the README.
    const texts = notices.length > 0 ? notices : Object.values(textsIn(folder, /^readme/i));
    return [`===== ${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return [...new Set(sections)].sort().join('\n\n');
}

/**
 * @param {string} folder
 * @param {RegExp} names
 */
function textsIn(folder, names) {
  const files = readdirSync(folder).filter((name) => names.test(name));
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

/**
 * @param {string} folder
 * @returns {{ name: string, version: string, license: string }}
 */
function manifestOf(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

// The two programs that start for every check and every cycle, as bundles in dist/programs/.
// Node would otherwise open hundreds of small files for one check.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { DEFINE_REQUIRE, licensesOf } from './bundle.mjs';
import { root } from './checkout.mjs';

const outdir = join(root, 'dist/programs');

/** Packages of many small files, which read nothing beside their code. Node loads every other one as it is installed. */
const INLINED = [
  '@cucumber/cucumber-expressions', '@cucumber/gherkin', '@cucumber/messages', '@cucumber/tag-expressions',
  'execa', 'html-encoding-sniffer', 'jsonc-parser', 'mime', 'parse5', 'pngjs', 'send', 'simple-git', 'undici',
]; // prettier-ignore

/** @returns {Promise<{ path: string, text: string }[]>} */
export async function bundlePrograms() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: { cli: 'cli/main.ts', pipeline: 'pipeline/main.ts' },
    outdir,
    external: Object.keys({ ...dependencies, ...devDependencies }).filter((name) => !INLINED.includes(name)),
    plugins: [listRules],
    banner: { js: DEFINE_REQUIRE },
    // A command loads only its own parts, so the wrapper still loads nothing of the gate.
    ...{ bundle: true, splitting: true, format: 'esm', mainFields: ['module', 'main'] },
    ...{ platform: 'node', target: 'node20', write: false, metafile: true },
  });
  return [...outputFiles, { path: join(outdir, 'LICENSES.txt'), text: licensesOf(Object.keys(metafile.inputs)) }];
}

/**
 * The source finds the rules by their files' names as it runs. A bundle has to know them beforehand.
 * @type {import('esbuild').Plugin}
 */
const listRules = {
  name: 'list-rules',
  setup({ onLoad }) {
    const files = readdirSync(join(root, 'gate/rules')).filter((file) => file.endsWith('.ts'));
    const imports = files.map((file, index) => `import rule${index} from '../${file}';\n`).join('');
    const contents = `${imports}export default [${files.map((_, index) => `rule${index}`).join()}];`;
    onLoad({ filter: /[\\/]gate[\\/]rules[\\/]shared[\\/]all-rules\.ts$/ }, () => ({ contents }));
  },
};

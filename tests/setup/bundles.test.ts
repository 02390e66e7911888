// In a checkout, a bundle finds whatever it lacks among the development packages. So these tests use an install.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BUNDLED_PACKAGES } from '../../setup/bundled-packages.mjs';
import { installPacked } from '../support/installed.js';
import { createSandbox, QUICK_GATE } from '../support/sandbox.js';

const BLOCK_BYTES = 4096;
const SPEC = `const unused = [1].at(0)\nexport const count: number = process.cwd();\n`;
const TYPE_ERROR = 'a.spec.ts:2: tsc TS2322';

/** Prints the faults of the spec in each folder, without their wording. */
const CHECK_STANDARDS = `
import { resolve } from 'node:path';
import { projectOf } from 'cyclegate/dist/scenarios/project/project.js';
import { faultsOfStandards } from 'cyclegate/dist/scenarios/project/standards.js';

const results = {};
for (const folder of process.argv.slice(2)) {
  const file = resolve(folder, 'a.spec.ts');
  results[folder] = await faultsOfStandards([file], new Map([[file, ${JSON.stringify(SPEC)}]]), projectOf(file, folder)).then(
    (faults) => faults.map((fault) => fault.split(': ', 2).join(': ')),
    ({ message, remedy }) => message + ' ' + remedy,
  );
}
console.log(JSON.stringify(results));`;

let box: Awaited<ReturnType<typeof createSandbox>>;
let installed: string;

beforeAll(async () => {
  box = await createSandbox();
  installed = await installPacked(box.root);
});
afterAll(() => box.dispose());

const pathsUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path));

test('an install takes under 100 MB of disk', () => {
  const blocks = pathsUnder(box.path('node_modules')).map((path) => Math.ceil(statSync(path).size / BLOCK_BYTES));
  expect((blocks.reduce((sum, count) => sum + count) * BLOCK_BYTES) / 1e6).toBeLessThan(100);
});

test('the packed files are enough for a whole cycle', async () => {
  box.configure({ agent: { type: 'sample' }, gate: { ...QUICK_GATE, maxActions: 5 } });
  const { bin } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const { stdout, stderr } = await box.spawn(process.execPath, [join(installed, bin.cyclegate), 'run', '--json']);
  expect(JSON.parse(stdout).outcome, stderr).toBe('published');
});

test('every package that the build imports is installed or bundled', () => {
  const dist = join(installed, 'dist');
  const notLoadedByNode = ['node_modules', 'dashboard/browser'].map((folder) => join(dist, folder));
  const imported = pathsUnder(dist)
    .filter((path) => path.endsWith('.js') && !notLoadedByNode.some((folder) => path.startsWith(folder)))
    .flatMap((path) => ts.preProcessFile(readFileSync(path, 'utf8')).importedFiles)
    .flatMap(({ fileName }) => (isBuiltin(fileName) ? [] : (/^(?:@[^/]+\/)?\w[^/]*/.exec(fileName) ?? [])));
  const isThere = (name: string) => [dist, box.root].some((home) => existsSync(join(home, 'node_modules', name)));
  expect(imported).toContain('webdriver');
  expect([...new Set(imported)].filter((name) => !isThere(name))).toEqual([]);
});

test('every bundle loads, and has the licences of what it holds', async () => {
  const specifiers = BUNDLED_PACKAGES.flatMap(({ name, exports = ['.'] }) =>
    exports.map((path) => name + path.slice(1)),
  );
  box.write('node_modules/cyclegate/dist/load.mjs', specifiers.map((one) => `import '${one}';`).join('\n'));
  const { stderr, exitCode } = await box.spawn(process.execPath, [join(installed, 'dist/load.mjs')]);
  expect([stderr, exitCode]).toEqual(['', 0]);
  expect(box.read('node_modules/cyclegate/dist/node_modules/webdriver/LICENSES.txt')).toMatch(
    /===== ws [\d.]+ \(MIT\)\s+Copyright/,
  );
  expect(box.read('node_modules/cyclegate/dist/programs/LICENSES.txt')).toMatch(/===== undici [\d.]+ \(MIT\)/);
});

test("a spec is checked with no config, with each kind of ESLint config, and by the project's own ESLint", async () => {
  const projects = {
    bare: {},
    flat: { 'eslint.config.mjs': `export default [{ files: ['**/*.ts'] }];` },
    script: { '.eslintrc.cjs': `module.exports = { extends: 'eslint:recommended' };` },
    yaml: { '.eslintrc.yml': 'parser: espree' },
    lacking: { 'eslint.config.mjs': `export { default } from 'eslint-config-house';` },
    own: {
      'eslint.config.mjs': '',
      'node_modules/eslint/index.js': `exports.ESLint = class {
        lintText = () => [{ messages: [{ severity: 2, line: 1, ruleId: 'own-rule', message: '' }] }];
      };`,
    },
  };
  for (const [folder, files] of Object.entries(projects))
    for (const [path, text] of Object.entries({ 'package.json': '{}', ...files })) box.write(`${folder}/${path}`, text);
  box.write('check.mjs', CHECK_STANDARDS);

  const { stdout, stderr } = await box.spawn(process.execPath, ['check.mjs', ...Object.keys(projects)]);
  // These configs name no parser for TypeScript.
  const unparsed = (line: number) => [TYPE_ERROR, `a.spec.ts:${line}: ESLint error`];
  expect(JSON.parse(stdout || '{}'), stderr).toEqual({
    bare: [TYPE_ERROR, 'a.spec.ts:1: ESLint @typescript-eslint/no-unused-vars'],
    flat: unparsed(2),
    script: unparsed(1),
    yaml: unparsed(1),
    lacking: expect.stringMatching(/ESLint could not run: .*eslint-config-house.* Install what its config needs/),
    own: [TYPE_ERROR, 'a.spec.ts:1: ESLint own-rule'],
  });
});

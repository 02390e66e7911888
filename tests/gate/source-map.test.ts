import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { firstOwnPlace, MAX_MAP_LENGTH, originalPlace } from '../../gate/evidence/source-map.js';

const ORIGIN = 'http://127.0.0.1:8000';
const [SCRIPT, MAP, PAGE] = ['/assets/main.js', '/assets/main.js.map', '/'].map((path) => ORIGIN + path);
const SOURCES = {
  'src/main.ts': `import { call } from 'library';\nimport { save } from './save';\ncall(save, 'in main');\n`,
  'src/save.ts': `// 저장\nexport function save(): void {\n  throw new Error('in save');\n}\n`,
  'node_modules/library/index.js': `export function call(action, name) {\n  action(name, 'in library');\n}\n`,
};
const SAVE = { file: 'src/save.ts', line: 3, text: SOURCES['src/save.ts'] };

/** `code` names its map, `bare` does not. */
let code: string, bare: string, map: string;
beforeAll(async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cg-map-')));
  for (const [path, text] of Object.entries(SOURCES)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const { outputFiles } = await build({
    absWorkingDir: folder,
    entryPoints: ['src/main.ts'],
    outdir: 'dist/assets',
    bundle: true,
    minify: true,
    sourcemap: true,
    write: false,
  });
  [code, map] = ['.js', '.map'].map((end) => outputFiles.find(({ path }) => path.endsWith(end)).text);
  bare = code.replace(/\/\/#.*\n/, '');
  rmSync(folder, { recursive: true });
});

const reader = (files: Record<string, string>) => vi.fn(async (url: string) => files[url]);
const changed = (changes: object) => JSON.stringify({ ...JSON.parse(map), ...changes });
const base64 = (json: string) => `data:application/json;base64,${Buffer.from(json).toString('base64')}`;

function placeOf(words: string, text = code, url = SCRIPT) {
  const before = text.slice(0, text.indexOf(`"${words}"`)).split('\n');
  return { url, line: before.length, column: before.at(-1).length };
}
const findSave = (script: string, json?: string) =>
  originalPlace(placeOf('in save', script), reader({ [SCRIPT]: script, [MAP]: json }));

describe('originalPlace', () => {
  test('reads the map beside a script', async () => {
    expect(await findSave(code, map)).toEqual(SAVE);
  });

  test.each([
    ['in base64', () => `//# sourceMappingURL=${base64(map)}`],
    ['percent-encoded', () => `//# sourceMappingURL=data:application/json,${encodeURIComponent(map)}`],
    ['in a block comment', () => `/*# sourceMappingURL=${base64(map)} */\r\n`],
    ['after an older one', () => `//# sourceMappingURL=old.map\n//# sourceMappingURL=${base64(map)}`],
  ])('reads a map in the script, %s', async (_, comment) => {
    expect(await findSave(bare + comment())).toEqual(SAVE);
  });

  test('reads a map in sections', async () => {
    const sections = [{ offset: { line: 1, column: 0 }, map: JSON.parse(map) }];
    expect(await findSave(`first();\n${code}`, JSON.stringify({ version: 3, sections }))).toEqual(SAVE);
  });

  test('counts from the start of an inline script, and uses its map for no other', async () => {
    const html = `<!doctype html>\n<script>"before"</script><p>Text</p><script>${bare}//# sourceMappingURL=${base64(map)}</script><script>"after"</script>`;
    const find = (words: string) => originalPlace(placeOf(words, html, PAGE), reader({ [PAGE]: html }));
    expect(await find('in save')).toEqual(SAVE);
    expect(await find('in main')).toMatchObject({ file: 'src/main.ts', line: 3 });
    expect([await find('before'), await find('after')]).toEqual([undefined, undefined]);
  });

  test.each(['save.ts', '/home/ann/app/src/save.ts', 'C:\\app\\src\\save.ts'])(
    'names the module %s of a dev server by its address',
    async (sourcefile) => {
      const module = await transform(SAVE.text, { loader: 'ts', sourcefile, sourcemap: 'inline' });
      const url = `${ORIGIN}/src/save.ts?t=17`;
      expect(await originalPlace(placeOf('in save', module.code, url), reader({ [url]: module.code }))).toEqual(SAVE);
    },
  );

  test.each([
    'webpack:///./src/save.ts',
    'webpack://shop/./src/save.ts?a1b2',
    '../../../src/save.ts',
    '..\\src\\save.ts',
  ])('tidies %s', async (name) => {
    const sources = JSON.parse(map).sources.map((source: string) => (source.endsWith('save.ts') ? name : source));
    expect(await findSave(code, changed({ sources }))).toEqual(SAVE);
  });

  test('gives no text if the map holds none', async () => {
    expect(await findSave(code, changed({ sourcesContent: undefined }))).toStrictEqual({ file: SAVE.file, line: 3 });
  });

  test.each([
    ['missing', () => undefined],
    ['cut short', () => map.slice(0, 200)],
    ['a page', () => '<!doctype html>'],
    ['null', () => 'null'],
    ['without mappings', () => changed({ mappings: 7 })],
    ['without sources', () => changed({ sources: [] })],
    ['too large', () => map.padEnd(MAX_MAP_LENGTH + 1)],
  ])('gives nothing for a map that is %s', async (_, json) => {
    expect(await findSave(code, json())).toBeUndefined();
  });

  test('gives nothing without a map, outside the script, or when reading fails', async () => {
    expect(await findSave(bare, map)).toBeUndefined();
    const read = reader({ [SCRIPT]: code, [MAP]: map });
    for (const line of [0, 99]) expect(await originalPlace({ url: SCRIPT, line, column: 0 }, read)).toBeUndefined();
    expect(await originalPlace(placeOf('in save'), () => Promise.reject(new Error('gone')))).toBeUndefined();
  });

  test.each(['http://127.0.0.1:8001/main.js.map', '//other.example/main.js.map', 'file:///main.js.map'])(
    'does not ask for %s',
    async (address) => {
      const read = reader({ [SCRIPT]: `${bare}//# sourceMappingURL=${address}` });
      expect(await originalPlace(placeOf('in save'), read)).toBeUndefined();
      expect(read.mock.calls).toEqual([[SCRIPT]]);
    },
  );

  test('reads a script and its map once', async () => {
    const read = reader({ [SCRIPT]: code, [MAP]: map });
    await Promise.all(['in save', 'in main'].map((words) => originalPlace(placeOf(words), read)));
    expect(read.mock.calls).toEqual([[SCRIPT], [MAP]]);
  });
});

describe('firstOwnPlace', () => {
  const unmapped = { url: `${ORIGIN}/plain.js`, line: 1, column: 0 };
  const find = (frames: string[], json = map) =>
    firstOwnPlace([unmapped, ...frames.map((words) => placeOf(words))], reader({ [SCRIPT]: code, [MAP]: json }));

  test('passes over node_modules', async () => {
    expect(await find(['in library', 'in save', 'in main'])).toEqual(SAVE);
  });

  test.each(['ignoreList', 'x_google_ignoreList'])('passes over the %s', async (key) => {
    const index = JSON.parse(map).sources.findIndex((source: string) => source.endsWith('save.ts'));
    expect(await find(['in save', 'in main'], changed({ [key]: [index] }))).toMatchObject({ file: 'src/main.ts' });
  });

  test("falls back on a library's frame, and then on nothing", async () => {
    expect(await find(['in library'])).toMatchObject({ file: 'node_modules/library/index.js', line: 2 });
    expect(await find([])).toBeUndefined();
  });
});

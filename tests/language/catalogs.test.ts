import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULE_NAMES } from '../../config/gate-settings.js';
import { packageRoot } from '../../config/package-root.js';
import { CATALOGS, LANGUAGES } from '../../language/languages.js';
import { say, wordsOfRule } from '../../language/say.js';

const read = (path) => readFileSync(join(packageRoot, path), 'utf8');

/** Every leaf, as `[path, entry]`. */
const entriesOf = (catalog, above = '') =>
  Object.entries(catalog).flatMap(([key, entry]) =>
    typeof entry === 'object' ? entriesOf(entry, `${above}${key}.`) : [[above + key, entry]],
  );

test('a sentence gives each language its own side of a text, also within a list, and takes other values as they are', () => {
  const words = wordsOfRule('example', {
    en: { inner: { told: (one, list, count) => `${one} and ${list.join('+')} ${count + 1}` } },
    ko: { inner: { told: (one, list, count) => `${count + 1} ${list.join('+')} ${one}` } },
  });
  expect(words.inner.told(say.actions.up, ['x', say.actions.down], 1)).toEqual({
    en: 'up and x+down 2',
    ko: '2 x+아래로 위로',
  });
});

test('no Korean sentence is left in English', () => {
  const english = new Map(entriesOf(CATALOGS.en));
  /** What it says around its values, less what is quoted. A command or a key is the same in every language. */
  const proseOf = (entry) => String(entry).replace(/^\(.*?\) =>|\$\{[^{}]*\}|"[^"]*"/gs, '');
  const untranslated = entriesOf(CATALOGS.ko).filter(
    ([path, entry]) => /[a-z]+ [a-z]+ /.test(proseOf(english.get(path))) && !/[가-힣]/.test(String(entry)),
  );
  const mixed = entriesOf(CATALOGS.ko).filter(([, entry]) => / (the|is|was|of|and|to|not) /.test(proseOf(entry)));
  expect([untranslated, mixed]).toEqual([[], []]);
});

test.each(RULE_NAMES)('nor is one of the rule %s', (name) => {
  const [korean = ''] = /^ {2}ko: .*?^\}\);/ms.exec(read(`gate/rules/${name}.ts`)) ?? [];
  expect(korean).not.toMatch(/ (the|is|was|of|and|to|not|be) /);
  expect(korean === '', 'only a rule that another part reports has no sentences').toBe(
    /^(scenario|visual-change)$/.test(name),
  );
});

test('every sentence is used', () => {
  const folders = JSON.parse(read('tsconfig.json')).include.filter((folder) => folder !== 'language');
  const source = folders
    .flatMap((folder) => readdirSync(join(packageRoot, folder), { recursive: true }).map((path) => `${folder}/${path}`))
    .filter((path) => path.endsWith('.ts'))
    .map(read)
    .join();
  const words = new Set(source.match(/\w+/g));
  // The causes are looked up by their kind.
  const { causes, ...areas } = CATALOGS.en;
  const keys = Object.values(areas).flatMap((area) => (typeof area === 'object' ? Object.keys(area) : []));
  expect(keys.filter((key) => !words.has(key))).toEqual([]);
});

test.each(LANGUAGES.filter((language) => language !== 'en'))('the launchers have each sentence in %s', (language) => {
  const shapesIn = (text, pattern) =>
    Object.fromEntries([...text.matchAll(pattern)].map(([, key, format]) => [key, format.match(/%.?/g)]));
  const translated = shapesIn(read(`language/${language}/launcher.txt`), /^([\w-]+)=(.*)/gm);
  expect(translated).toEqual(shapesIn(read('scripts/run-cycle.sh'), /\(say ([\w-]+) '([^']*)'/g));
  expect(translated).toEqual(shapesIn(read('scripts/run-cycle.ps1'), /\(Format-Sentence '([\w-]+)' '([^']*)'/g));
});

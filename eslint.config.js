import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Top to bottom. A folder imports from its own row and the rows below it. */
const LAYERS = [
  ['scripts', 'setup'],
  ['cli'],
  ['mcp', 'daemon', 'doctor', 'dashboard'],
  ['library', 'wrapper'],
  ['pipeline'],
  ['stages'],
  ['targets'],
  ['alerts', 'gate', 'agents', 'publish', 'scenarios', 'walkthrough', 'repair', 'report'],
  ['store', 'page'],
  ['config'],
  ['language'],
];
const SOURCE = LAYERS.flat();

const only = (target, allowed, message) => ({
  target,
  from: SOURCE.filter((folder) => !allowed.includes(folder)),
  message,
});

const zones = [
  ...LAYERS.slice(1).map((layer, above) =>
    only(layer, LAYERS.slice(above + 1).flat(), `Imports run one way: ${LAYERS.map((row) => row[0]).join(' > ')}.`),
  ),
  only(
    'gate',
    ['gate', 'page', 'language', 'store', 'config'],
    'The gate knows nothing of agents, repairs, git or Telegram.',
  ),
  only(
    'alerts',
    ['alerts', 'store', 'config', 'language'],
    'The wrapper loads alerts/, so alerts/ loads no other capability.',
  ),
  only(
    ['wrapper', 'cli/commands/run.ts', 'cli/*.ts'],
    ['cli', 'wrapper', 'alerts', 'store', 'config', 'language'],
    'The wrapper loads only language/, config/, store/ and alerts/, so that a broken browser library cannot take it down.',
  ),
];

const UNSAFE_ON_WINDOWS = {
  name: 'node:fs',
  importNames: ['cpSync', 'renameSync', 'rmSync'],
  message: 'Use store/file-moves.ts, which also holds on Windows.',
};

const NAMES_A_LANGUAGE = {
  selector: 'Property[key.name="ko"], MemberExpression[property.name="ko"]',
  message: 'Put the sentence in language/, so that a further language needs no change here.',
};

export default defineConfig(
  { ignores: ['dist', 'site', 'logs', 'memory', 'tests/pages'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.js', '.mjs'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.js'] } })],
    },
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: SOURCE.map((folder) => `${folder}/**/*.ts`),
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
    },
  },
  {
    files: SOURCE.map((folder) => `${folder}/**/*.{ts,mjs}`),
    ignores: ['store/file-moves.ts'],
    rules: { 'no-restricted-imports': ['error', UNSAFE_ON_WINDOWS] },
  },
  {
    files: SOURCE.map((folder) => `${folder}/**/*.ts`),
    // A rule has its own sentences, and the list of steps shows both dialects of Gherkin.
    ignores: ['language/**', 'gate/rules/*.ts', 'cli/commands/scenarios-steps.ts'],
    rules: { 'no-restricted-syntax': ['error', NAMES_A_LANGUAGE] },
  },
  { files: ['tests/**', 'bench/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['tests/frameworks/app/**/*.{js,jsx}'],
    languageOptions: { globals: { ...globals.browser, BUG: 'readonly' } },
  },
);

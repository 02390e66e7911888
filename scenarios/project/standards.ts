// tsc and ESLint on a spec and its page objects, with other text than on disk.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import type { ESLint } from 'eslint';
import ts from 'typescript';
import { messageOf, UserError } from '../../config/errors.js';
import type { Sources } from '../guard/names.js';
import { PLAYWRIGHT_FOLDER } from '../playwright/launch.js';
import type { Project } from './project.js';

const require = createRequire(import.meta.url);
const FLAT_CONFIGS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `eslint.config.${extension}`);
const LEGACY_CONFIGS = ['', '.js', '.cjs', '.json', '.yml', '.yaml'].map((extension) => `.eslintrc${extension}`);

/** A project with no tsconfig.json has not asked for strictness. */
const DEFAULTS: ts.CompilerOptions = {
  strict: false,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
};
/** Libraries are parsed once, however often a spec is checked. */
const libraries = new Map<string, ts.SourceFile | undefined>();

/** Each fault in `files`, as one line. */
export async function faultsOfStandards(files: string[], sources: Sources, project: Project): Promise<string[]> {
  const shown = (file: string) => relative(project.root, file);
  const ofTypes = typeErrors(files, sources, project).map(({ file, start = 0, code, messageText }) => {
    const line = (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
    return `${shown(file?.fileName ?? '')}:${line}: tsc TS${code}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
  });
  const ofStyle: string[] = [];
  for (const file of files) {
    const { messages } = await lint(file, sources.get(file) ?? '', project, false);
    ofStyle.push(
      ...messages.map(({ line, ruleId, message }) => `${shown(file)}:${line}: ESLint ${ruleId ?? 'error'}: ${message}`),
    );
  }
  return [...ofTypes, ...ofStyle];
}

/** With the project's own quotes, semicolons and whatever else its ESLint can set right. */
export async function inHouseStyle(file: string, text: string, project: Project): Promise<string> {
  return (await lint(file, text, project, true)).output ?? text;
}

function typeErrors(
  files: string[],
  sources: Sources,
  { compilerOptions, declarations, root }: Project,
): ts.Diagnostic[] {
  const own = compilerOptions ?? DEFAULTS;
  const ownTypes = ts.getEffectiveTypeRoots(own, { getCurrentDirectory: () => root }) ?? [];
  const options: ts.CompilerOptions = {
    ...own,
    ...{ noEmit: true, allowJs: true, skipLibCheck: true, composite: false, incremental: false, rootDir: undefined },
    types: [...(own.types ?? []), 'node'],
    typeRoots: [...ownTypes, dirname(dirname(require.resolve('@types/node/package.json')))],
    paths: { ...own.paths, '@playwright/test': [join(PLAYWRIGHT_FOLDER, 'index.d.ts')] },
    pathsBasePath: own.pathsBasePath ?? root,
  };
  const disk = ts.createCompilerHost(options);
  const program = ts.createProgram([...files, ...declarations], options, {
    ...disk,
    directoryExists: undefined,
    fileExists: (path) => sources.has(resolve(path)) || disk.fileExists(path),
    getSourceFile(path, version) {
      const text = sources.get(resolve(path));
      if (text !== undefined) return ts.createSourceFile(path, text, version);
      if (!libraries.has(path)) libraries.set(path, disk.getSourceFile(path, version));
      return libraries.get(path);
    },
  });
  return files.flatMap((path) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  });
}

async function lint(
  filePath: string,
  text: string,
  project: Project,
  fix: boolean,
): Promise<Pick<ESLint.LintResult, 'messages' | 'output'>> {
  try {
    const [result] = await (await linterFor(filePath, project, fix)).lintText(text, { filePath, warnIgnored: false });
    // A typed config cannot place a file that is not written yet, which says nothing about its text.
    const isUnplaced = ({ fatal, message }: { fatal?: boolean; message: string }) =>
      fatal && !existsSync(filePath) && /project service|parserOptions\.project/.test(message);
    return {
      output: result?.output,
      messages: result?.messages.filter((one) => one.severity === 2 && !isUnplaced(one)) ?? [],
    };
  } catch (error) {
    throw new UserError(
      `The project's ESLint could not run: ${messageOf(error).split('\n')[0]}`,
      'Install what its config needs, until "npx eslint" runs.',
    );
  }
}

async function linterFor(filePath: string, { folders }: Project, fix: boolean): Promise<ESLint> {
  const holding = (names: string[]) =>
    folders.findLast((folder) => names.some((name) => existsSync(join(folder, name))));
  const [flat, legacy] = [holding(FLAT_CONFIGS), holding(LEGACY_CONFIGS)];
  const cwd = flat ?? legacy;
  if (cwd) {
    const eslint = require(
      require.resolve('eslint', { paths: [cwd, dirname(require.resolve('eslint'))] }),
    ) as typeof import('eslint');
    const Linter = eslint.loadESLint ? await eslint.loadESLint({ useFlatConfig: flat !== undefined }) : eslint.ESLint;
    return new Linter({ cwd, fix }) as ESLint;
  }
  const [eslint, js, typescript] = await Promise.all([
    import('eslint'),
    import('@eslint/js'),
    import('typescript-eslint'),
  ]);
  // tsc knows the globals, an empty pattern is how a test takes no fixture, and a spec may be CommonJS.
  const rules = {
    'no-undef': 'off',
    'no-empty-pattern': 'off',
    '@typescript-eslint/no-require-imports': 'off',
    '@typescript-eslint/no-explicit-any': 'off',
  } as const;
  const overrideConfig = [js.default.configs.recommended, ...typescript.default.configs.recommended, { rules }];
  return new eslint.ESLint({ cwd: dirname(filePath), overrideConfigFile: true, overrideConfig, fix });
}

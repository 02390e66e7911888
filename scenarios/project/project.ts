// The user's project around a spec: its settings, and the files that the spec imports.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import ts from 'typescript';
import { UserError } from '../../config/errors.js';
import { readUserFile } from '../../config/user-file.js';
import type { Sources } from '../guard/names.js';

const MOST_FILES = 200;

export interface Project {
  /** Nothing above it belongs to the project. */
  root: string;
  /** From the nearest tsconfig.json, if there is one. */
  compilerOptions?: ts.CompilerOptions;
  /** Its own declaration files. */
  declarations: string[];
  playwrightConfig?: string;
  /** Where Playwright is started: beside its config, else at the root. */
  home: string;
  /** From the root down to the spec's folder. */
  folders: string[];
}

/** The folder itself, then each one above it. */
export function foldersAbove(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersAbove(dirname(folder))];
}

/** The root is that of git, else the nearest package, else the workspace or the folder itself. */
export function projectOf(file: string, workspaceRoot: string): Project {
  const above = foldersAbove(dirname(file));
  const holding = (name: string) => above.find((folder) => existsSync(join(folder, name)));
  const root =
    holding('.git') ??
    holding('package.json') ??
    above.find((folder) => folder === realPathOf(workspaceRoot)) ??
    dirname(file);
  const folders = above.slice(0, above.indexOf(root) + 1);
  const nearest = (names: string[]) =>
    folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
  const tsconfig = nearest(['tsconfig.json']);
  const parsed = tsconfig ? readTsconfig(tsconfig) : undefined;
  const playwrightConfig = nearest(
    ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((extension) => `playwright.config.${extension}`),
  );
  return {
    root,
    folders: folders.toReversed(),
    compilerOptions: parsed?.options,
    declarations: parsed?.fileNames.filter((name) => name.endsWith('.d.ts')) ?? [],
    playwrightConfig,
    home: playwrightConfig ? dirname(playwrightConfig) : root,
  };
}

/** Also for a file that is yet to be written. */
export function realPathOf(path: string): string {
  const full = resolve(path);
  const existing = foldersAbove(full).find((one) => existsSync(one)) ?? full;
  return join(realpathSync.native(existing), full.slice(existing.length));
}

/** A file, which may have other text than on disk, and every file of the project that it imports. */
export function sourcesOf(entry: string, { compilerOptions }: Project, text = readSource(entry)): Sources {
  const { paths, baseUrl, pathsBasePath } = compilerOptions ?? {};
  const options = { paths, baseUrl, pathsBasePath, allowJs: true, module: ts.ModuleKind.Preserve };
  const sources = new Map([[entry, text]]);
  for (const [file, content] of sources) {
    for (const { fileName } of ts.preProcessFile(content, true, true).importedFiles) {
      const found = ts.resolveModuleName(fileName, file, options, { ...ts.sys, directoryExists: undefined })
        .resolvedModule?.resolvedFileName;
      const path = found && resolve(found);
      if (path && !sources.has(path) && !path.split(sep).includes('node_modules') && !/\.(d\.ts|json)$/.test(path))
        sources.set(path, readSource(path));
    }
    if (sources.size > MOST_FILES)
      throw new UserError(
        `${entry} imports more than ${MOST_FILES} files.`,
        'Import page objects one by one, and not the whole app.',
      );
  }
  return sources;
}

/** As Playwright reads it, with a byte order mark kept. */
export function readSource(path: string): string {
  if (readUserFile(path) === undefined)
    throw new UserError(`${path} does not exist.`, 'Name a Playwright spec, such as tests/cart.spec.ts.');
  const bytes = readFileSync(path);
  const text = bytes.toString();
  if (!bytes.includes(0) && Buffer.from(text).equals(bytes)) return text;
  throw new UserError(`${path} is not UTF-8, so Playwright cannot read it.`, 'Save it as UTF-8.');
}

function readTsconfig(path: string): ts.ParsedCommandLine | undefined {
  return ts.getParsedCommandLineOfConfigFile(path, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic({ messageText }) {
      throw new UserError(
        `${path} cannot be read: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
        'Mend that file.',
      );
    },
  });
}

// The codebase as the app agent may see it. It is read once, and citations are checked against what was read.
import { chmodSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, UserError } from '../config/errors.js';
import { KEY_FORMATS, mask } from '../config/secrets.js';
import { decodeText } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { isIgnored, rulesAbove, rulesIn, type Rules } from './ignored.js';

export const LIMITS = { entries: 20_000, bytes: 50_000_000, bytesOfAFile: 2_000_000 };

const WITHHELD =
  /^(\.env([.-].*|rc)?|.*\.env|\.git|\.hg|\.svn|node_modules|\.venv|__pycache__|\.(npmrc|netrc|pypirc|ssh|aws))$/i;
const NOT_TEXT = /\.(png|jpe?g|gif|webp|avif|ico|mp[34]|wav|ogg|webm|woff2?|[ot]tf|pdf|zip|gz|jar|wasm|sqlite3?)$/i;
/** It stands in for the file, so that the agent does not report a picture as missing. */
const STAND_IN = 'This file exists. It was left out, since it is not text, is very large or holds a key.\n';

export interface Codebase {
  /** With every link resolved. */
  root: string;
  /** The text of each file, by its path with forward slashes. Undefined for one whose content is left out. */
  files: ReadonlyMap<string, string | undefined>;
}

export function readCodebase(folder: string, { paths, secrets }: Workspace): Codebase {
  const found = folder.trim() ? statSync(folder, { throwIfNoEntry: false }) : undefined;
  if (!found?.isDirectory())
    throw new UserError(
      `"${folder}" ${found ? 'is not a folder' : 'does not exist'}.`,
      "Name the folder that holds the app's source.",
    );
  const root = realpathSync.native(folder);
  // Earlier walkthroughs lie in the logs.
  const logs = statSync(paths.logs, { throwIfNoEntry: false }) && realpathSync.native(paths.logs);
  const files = new Map<string, string | undefined>();
  try {
    for (const [name, isText] of listFiles(root, logs)) {
      const text = isText ? decodeText(readFileSync(join(root, name))) : '\0';
      const isWithheld = text.includes('\0') || text.search(KEY_FORMATS['private key'] as RegExp) >= 0;
      files.set(name, isWithheld ? undefined : mask(text, secrets));
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot read ${folder}: ${messageOf(error)}`, 'Make it readable, or name it in .gitignore.');
  }
  if ([...files.values()].some((text) => text?.trim())) return { root, files };
  throw new UserError(`"${folder}" holds no source that is not ignored.`, "Name the folder with the app's source.");
}

export function writeCopy({ files }: Codebase, folder: string): void {
  for (const [name, text = STAND_IN] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
    chmodSync(join(folder, name), 0o444);
  }
}

/** Follows no link. It only counts and measures, so that a folder past the limits is refused quickly. */
function listFiles(root: string, skipped: string | undefined): [name: string, isText: boolean][] {
  const files: [string, boolean][] = [];
  const folders: [string, Rules][] = [['', rulesAbove(root)]];
  let bytes = 0;
  for (const [folder, inherited] of folders) {
    const entries = readdirSync(join(root, folder), { withFileTypes: true });
    const hasRules = entries.some((entry) => entry.name === '.gitignore' && !entry.isDirectory());
    const rules = hasRules ? [...inherited, ...rulesIn(join(root, folder))] : inherited;
    for (const entry of entries) {
      const [name, path] = [folder + entry.name, join(root, folder, entry.name)];
      if (WITHHELD.test(entry.name) || path === skipped || isIgnored(rules, path, entry.isDirectory())) continue;
      if (entry.isDirectory()) folders.push([`${name}/`, rules]);
      if (entry.isFile()) {
        const size = NOT_TEXT.test(name) ? Infinity : statSync(path).size;
        files.push([name, size <= LIMITS.bytesOfAFile]);
        if (size <= LIMITS.bytesOfAFile) bytes += size;
      }
      if (files.length + folders.length > LIMITS.entries) throw tooLarge(root, `${LIMITS.entries} files and folders`);
      if (bytes > LIMITS.bytes) throw tooLarge(root, `${LIMITS.bytes / 1e6} MB of text`);
    }
  }
  return files;
}

function tooLarge(root: string, limit: string): UserError {
  return new UserError(
    `${root} holds more than ${limit}.`,
    'Name the part of it that the goal is about, or put what is not source into .gitignore.',
  );
}

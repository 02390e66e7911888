import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './checkout.mjs';
import { move, removeFile } from './file-moves.mjs';

/**
 * @param {string} folder
 * @returns {string[]} paths from the root, with forward slashes
 */
export function filesUnder(folder) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`],
  );
}

/**
 * @param {string[]} earlier paths from the root. Those that are not written again are removed
 * @param {Map<string, string>} outputs texts by absolute path
 */
export async function replaceFiles(earlier, outputs) {
  for (const [path, text] of outputs) await replaceFile(path, text);
  for (const path of earlier) if (!outputs.has(join(root, path))) await removeFile(join(root, path));
}

/**
 * By rename, so that a run in progress never imports half a file.
 * @param {string} path
 * @param {string} text
 */
export async function replaceFile(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  await move(`${path}.${process.pid}`, path);
}

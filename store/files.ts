import { closeSync, fstatSync, fsyncSync, lstatSync, mkdirSync, openSync, readSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { move, removeFile } from './file-moves.js';
import { lineToAppend } from './lines.js';

/** The bytes of CRLF in UTF-16. */
const LONGEST_BREAK = 4;

/** After any failure or power loss, the file is either the old one or the new one. */
export function writeAtomically(path: string, content: string | Uint8Array, mode?: number): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeDurably(openSync(draft, 'w', mode), () => content);
    move(draft, path);
  } finally {
    removeFile(draft);
  }
  // The new name lives in the folder. Windows cannot open one, and journals renames anyway.
  if (process.platform !== 'win32') writeDurably(openSync(dirname(path), 'r'));
}

/** Leaves every byte that is there as it is. */
export function appendLine(path: string, line: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'a+');
  writeDurably(file, () => {
    const { size } = fstatSync(file);
    const [start, end] = [0, Math.max(0, size - LONGEST_BREAK)].map((position) => {
      const bytes = Buffer.alloc(LONGEST_BREAK);
      return bytes.subarray(0, readSync(file, bytes, 0, LONGEST_BREAK, position));
    }) as [Buffer, Buffer];
    return lineToAppend(start, end, size, line);
  });
}

/** The path, or if something is there, the first of path-2, path-3 and so on that is free. */
export function unusedPath(path: string): string {
  let free = path;
  for (let count = 2; lstatSync(free, { throwIfNoEntry: false }); count++) free = `${path}-${count}`;
  return free;
}

function writeDurably(file: number, content?: () => string | Uint8Array): void {
  try {
    if (content) writeFileSync(file, content());
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

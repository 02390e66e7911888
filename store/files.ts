import {
  closeSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

/** After any failure or power loss, the file is either the old one or the new one. */
export function writeAtomically(path: string, content: string | Uint8Array, mode?: number): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeDurably(openSync(draft, 'w', mode), () => content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  // The new name lives in the folder. Windows cannot open one, and journals renames anyway.
  if (process.platform !== 'win32') writeDurably(openSync(dirname(path), 'r'));
}

/** Starts on a fresh line, so that a torn last line costs only itself. */
export function appendLine(path: string, line: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'a+');
  writeDurably(file, () => `${endsMidLine(file) ? '\n' : ''}${line}\n`);
}

function endsMidLine(file: number): boolean {
  const last = Buffer.alloc(1);
  const { size } = fstatSync(file);
  return size > 0 && readSync(file, last, 0, 1, size - 1) === 1 && last.toString() !== '\n';
}

function writeDurably(file: number, content?: () => string | Uint8Array): void {
  try {
    if (content) writeFileSync(file, content());
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

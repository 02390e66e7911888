import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createSandbox } from './sandbox.js';

export const SEEDED = { seed: 20261225, numRuns: 300 };

export async function sandbox(options?) {
  const box = await createSandbox(options);
  onTestFinished(box.dispose);
  return box;
}

export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'cg-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries<any>(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The same text as people really save it. */
export const AS_SAVED = {
  'UTF-8': (text) => Buffer.from(text),
  'a BOM and CRLF': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'UTF-16 LE': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

/** 한글, as Notepad on a Korean Windows used to save it. It is not valid UTF-8. */
export const CP949 = Buffer.from([0xc7, 0xd1, 0xb1, 0xdb]);

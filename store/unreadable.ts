// What is stored but cannot be read is never dropped: it stays byte for byte, and is named.
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { z } from 'zod';
import type { Workspace } from '../config/workspace.js';
import { unusedPath } from './files.js';
import { splitLines } from './lines.js';
import { ifPresent, isRecord, readBytes, readText } from './records.js';
import type { LeftAlone } from './run-record.js';

const MOST_LINES_NAMED = 10;

export const unreadableFolder = ({ paths }: Workspace) => join(paths.memory, 'unreadable');

/** Without a schema, a line only has to be text. */
export function unreadableLines(path: string, schema?: z.ZodType): LeftAlone[] {
  const faulty = splitLines(readBytes(path)).lines.flatMap(({ bytes, text, isText }, index) =>
    !text.trim() || (isText && (!schema || isRecord(text, schema))) ? [] : { bytes, number: index + 1 },
  );
  if (faulty.length === 0) return [];
  const lines = faulty.slice(0, MOST_LINES_NAMED).map(({ number }) => number);
  return [{ ...unreadable(path, Buffer.concat(faulty.map(({ bytes }) => bytes))), lines }];
}

export function unreadable(path: string, bytes = readBytes(path)): LeftAlone {
  return { kind: 'unreadable', path, digest: createHash('sha256').update(path).update(bytes).digest('hex').slice(0, 16) };
}

/** For a record that is about to be replaced or removed. One that cannot be read is moved into `folder` first. */
export function rescueIfUnreadable(path: string, schema: z.ZodType, folder: string): void {
  const text = readText(path);
  if (text === '' || isRecord(text, schema)) return;
  mkdirSync(folder, { recursive: true });
  ifPresent(() => renameSync(path, unusedPath(join(folder, `${basename(dirname(path))}-${basename(path)}`))));
}

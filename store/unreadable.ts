// What is stored but cannot be read is never dropped: it stays byte for byte, and is named.
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { encodingOf } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { move } from './file-moves.js';
import { unusedPath } from './files.js';
import { splitLines } from './lines.js';
import { ifPresent, isRecord, parseRecord, readBytes, readText, writeRecord } from './records.js';
import type { LeftAlone } from './run-record.js';

const MOST_LINES_NAMED = 10;
const CACHED_FROM_BYTES = 100_000;

const scanSchema = z.object({
  size: z.number(),
  digest: z.string(),
  /** Of lines. */
  count: z.number(),
  faulty: z.array(z.object({ number: z.number(), digest: z.string() })),
});
type Scan = z.infer<typeof scanSchema>;

export const scanCache = ({ paths }: Workspace, name: string) => join(paths.memory, '.cache', `${name}.json`);
export const unreadableFolder = ({ paths }: Workspace) => join(paths.memory, 'unreadable');

/** Without a schema, a line only has to be text. `cache` is a file that spares a long history from being parsed again. */
export function unreadableLines(path: string, schema?: z.ZodType, cache?: string): LeftAlone[] {
  const file = readBytes(path);
  const isCached = cache !== undefined && file.length > CACHED_FROM_BYTES && encodingOf(file) === 'utf-8';
  const earlier = (isCached && readScan(cache, file)) || { size: 0, count: 0, faulty: [] };
  const { lines } = splitLines(file.subarray(earlier.size));
  const found = lines.flatMap(({ bytes, text, isText }, index) =>
    !text.trim() || (isText && (!schema || isRecord(text, schema)))
      ? []
      : { number: earlier.count + index + 1, digest: digestOf(bytes) },
  );
  const faulty = [...earlier.faulty, ...found];
  if (isCached && lines.length > 0 && file.at(-1) === 0x0a)
    writeScan(cache, { size: file.length, digest: digestOf(file), count: earlier.count + lines.length, faulty });
  if (faulty.length === 0) return [];
  const numbers = faulty.slice(0, MOST_LINES_NAMED).map(({ number }) => number);
  return [{ ...unreadable(path, Buffer.from(faulty.map(({ digest }) => digest).join())), lines: numbers }];
}

export function unreadable(path: string, bytes = readBytes(path)): LeftAlone {
  return { kind: 'unreadable', path, digest: digestOf(Buffer.concat([Buffer.from(path), bytes])) };
}

/** The last scan, if the file still begins with what it saw. */
function readScan(cache: string, file: Buffer): Scan | undefined {
  const text = readText(cache);
  const scan = isRecord(text, scanSchema) ? parseRecord(text, scanSchema, cache) : undefined;
  return scan && scan.digest === digestOf(file.subarray(0, scan.size)) ? scan : undefined;
}

function writeScan(cache: string, scan: Scan): void {
  try {
    writeRecord(cache, scan);
  } catch {
    // The next scan is only slower.
  }
}

function digestOf(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex').slice(0, 16);
}

/** For a record that is about to be replaced or removed. One that cannot be read is moved into `folder` first. */
export function rescueIfUnreadable(path: string, schema: z.ZodType, folder: string): void {
  const text = readText(path);
  if (text === '' || isRecord(text, schema)) return;
  mkdirSync(folder, { recursive: true });
  ifPresent(() => move(path, unusedPath(join(folder, `${basename(dirname(path))}-${basename(path)}`))));
}

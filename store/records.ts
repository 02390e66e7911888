import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../config/errors.js';
import { parseJson } from '../config/json.js';
import { decodeText } from '../config/text.js';
import { say } from '../language/say.js';
import { removeFile } from './file-moves.js';
import { writeAtomically } from './files.js';

/** Stored in every record. Raise it when an older Cyclegate would misread what is written. */
const FORMAT = 1;

export function serialize(record: object): string {
  return JSON.stringify({ format: FORMAT, ...record });
}

/** Undefined for a torn or damaged record. One of a newer format is refused. */
export function parseRecord<T>(text: string, schema: z.ZodType<T>, source: string): T | undefined {
  const content = parseJson(text) as { format?: unknown } | null | undefined;
  if (content === undefined) return undefined;
  if (typeof content?.format === 'number' && content.format > FORMAT) {
    throw new UserError(say.store.newerRecord(source, content.format, FORMAT), say.store.update);
  }
  return schema.safeParse(content).data;
}

/** One of a newer format is not, to this version. */
export function isRecord(text: string, schema: z.ZodType): boolean {
  try {
    return parseRecord(text, schema, '') !== undefined;
  } catch {
    return false;
  }
}

export function parseLines<T>(text: string, schema: z.ZodType<T>, source: string): T[] {
  return text.split('\n').flatMap((line) => parseRecord(line, schema, source) ?? []);
}

/** For lines that are not needed themselves. One that begins as this version writes it is not parsed. */
export function refuseNewerFormats(lines: string[], source: string): void {
  for (const line of lines) if (!line.startsWith(`{"format":${FORMAT},`)) parseRecord(line, z.unknown(), source);
}

export function readBytes(path: string): Buffer {
  return ifPresent(() => readFileSync(path)) ?? Buffer.alloc(0);
}

export function readText(path: string): string {
  return decodeText(readBytes(path));
}

export function readRecord<T>(path: string, schema: z.ZodType<T>): T | undefined {
  return parseRecord(readText(path), schema, path);
}

export function writeRecord(path: string, record: object): void {
  writeAtomically(path, `${serialize(record)}\n`);
}

/** Records that come and go, one file for each run. */
export class RecordFolder<T extends { runId: string }> {
  constructor(
    private readonly folder: string,
    readonly schema: z.ZodType<T>,
  ) {}

  ids(): string[] {
    const names = ifPresent(() => readdirSync(this.folder)) ?? [];
    return names.flatMap((name) => (name.endsWith('.json') ? name.slice(0, -'.json'.length) : [])).sort();
  }

  read(runId: string): T | undefined {
    const record = readRecord(this.pathOf(runId), this.schema);
    // The name decides, so that a copied or renamed file is still the one that gets removed.
    return record && { ...record, runId };
  }

  all(): T[] {
    return this.ids().flatMap((runId) => this.read(runId) ?? []);
  }

  unreadablePaths(): string[] {
    const paths = this.ids().map((runId) => this.pathOf(runId));
    const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
    return paths.filter((path) => isFile(path) && !isRecord(readText(path), this.schema));
  }

  write(record: T): void {
    writeRecord(this.pathOf(record.runId), record);
  }

  remove(runId: string): void {
    removeFile(this.pathOf(runId));
  }

  pathOf(runId: string): string {
    return join(this.folder, `${runId}.json`);
  }
}

export function ifPresent<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

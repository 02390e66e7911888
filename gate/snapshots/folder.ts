// One target's snapshots on disk: a manifest and its pictures, in a folder of their own.
import { copyFileSync, existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { textOf, UserError, type Warn } from '../../config/errors.js';
import { mask } from '../../config/secrets.js';
import { decodeText } from '../../config/text.js';
import { say } from '../../language/say.js';
import { move, removeFile } from '../../store/file-moves.js';
import { unusedPath, writeAtomically } from '../../store/files.js';
import { describeBackup } from '../../store/outputs.js';
import { ifPresent, parseRecord, serialize } from '../../store/records.js';
import { digestOf, isIntact, manifestSchema, PICTURE_NAME, type Manifest } from './manifest.js';
import type { SnapshotOptions } from './options.js';

const MANIFEST = 'snapshots.json';
/** No picture of the tallest size is larger. */
const MOST_BYTES = 50_000_000;

export interface SnapshotSet {
  manifest: Manifest;
  /** By the name of its file. */
  pictures: Map<string, Buffer>;
}

/** Without the query, which may hold a key. */
export function shownName({ name, secrets }: Pick<SnapshotOptions, 'name' | 'secrets'>): string {
  return mask(name.replace(/\?.*/s, ''), secrets);
}

function ownFolderOf(options: SnapshotOptions): string {
  const slug = (
    shownName(options)
      .match(/[a-z\d]+/gi)
      ?.join('-') ?? 'page'
  )
    .slice(-40)
    .replace(/^-/, '');
  return join(options.dir, `${slug}-${digestOf(options.name).slice(0, 8)}`);
}

export function hasSnapshots(options: SnapshotOptions): boolean {
  return existsSync(join(ownFolderOf(options), MANIFEST));
}

export function folderOf(options: SnapshotOptions): string {
  const { dir, mayBorrow, update } = options;
  if (ifPresent(() => statSync(dir))?.isDirectory() === false)
    throw new UserError(say.snapshots.folderIsFile(dir), say.snapshots.nameFolder);
  const own = ownFolderOf(options);
  if (!mayBorrow || update || existsSync(own)) return own;
  const others = (ifPresent(() => readdirSync(dir)) ?? []).filter((one) => existsSync(join(dir, one, MANIFEST)));
  return others.length === 1 ? join(dir, ...others) : own;
}

/** Throws UserError if any of it is missing or damaged. */
export function readSnapshots(folder: string): SnapshotSet {
  const path = join(folder, MANIFEST);
  if (!existsSync(folder)) throw new UserError(say.snapshots.noneSaved(folder), say.snapshots.saveThem);
  const set = salvageSnapshots(folder);
  const damaged = (file: string) =>
    new UserError(say.snapshots.fileUnusable(file, existsSync(file)), say.snapshots.restore);
  if (!set) throw damaged(path);
  const lost = set.manifest.snapshots.find(({ picture }) => !set.pictures.has(picture));
  if (lost) throw damaged(join(folder, lost.picture));
  return set;
}

/** What can be read of it. Throws UserError only for a newer format. */
export function salvageSnapshots(folder: string): SnapshotSet | undefined {
  const manifest = readManifest(folder);
  const names = manifest?.snapshots.map(({ picture }) => picture) ?? [];
  return manifest && { manifest, pictures: readPictures(folder, names) };
}

export function readManifest(folder: string): Manifest | undefined {
  return readStored(join(folder, MANIFEST), manifestSchema);
}

/** Those that are intact. */
export function readPictures(folder: string, names: string[]): Map<string, Buffer> {
  return new Map(
    names.flatMap((name) => {
      const png = readSmallFile(join(folder, name));
      return png && isIntact(name, png) ? [[name, png]] : [];
    }),
  );
}

/**
 * Adds the new pictures, swaps the manifest in one step, and only then removes the old pictures.
 * Wherever it is cut off, one whole set is left. What Cyclegate did not write is kept, and `warn` is told.
 */
export function writeSnapshots(folder: string, { manifest, pictures }: SnapshotSet, warn: Warn): void {
  const keep = (path: string, transfer: (from: string, to: string) => void): void => {
    if (!lstatSync(path, { throwIfNoEntry: false })) return;
    const backup = unusedPath(`${path}.bak`);
    transfer(path, backup);
    warn(describeBackup(path, backup));
  };
  try {
    const names = (ifPresent(() => readdirSync(folder)) ?? []).filter((name) => PICTURE_NAME.test(name));
    const present = readPictures(folder, names);
    const wanted = new Set(manifest.snapshots.map(({ picture }) => picture));
    for (const [name, png] of pictures) {
      if (present.has(name) || !wanted.has(name)) continue;
      keep(join(folder, name), move);
      writeAtomically(join(folder, name), png);
    }
    const path = join(folder, MANIFEST);
    if (!isUnedited(path)) keep(path, copyFileSync);
    writeAtomically(path, render(manifest));
    for (const name of present.keys()) if (!wanted.has(name)) removeFile(join(folder, name));
  } catch (error) {
    throw new UserError(say.snapshots.cannotSave(folder, textOf(error)), say.snapshots.makeRoom);
  }
}

function render(manifest: Manifest): string {
  const content = JSON.parse(serialize(manifestSchema.parse(manifest))) as object;
  return `${JSON.stringify({ ...content, digest: digestOf(JSON.stringify(content)) }, undefined, 2)}\n`;
}

/** Line endings and layout aside, which git and formatters change. */
function isUnedited(path: string): boolean {
  const { digest, ...content } = readStored(path, z.record(z.string(), z.unknown())) ?? {};
  return digest === digestOf(JSON.stringify(content));
}

export function readStored<Content>(path: string, schema: z.ZodType<Content>): Content | undefined {
  const bytes = readSmallFile(path);
  return bytes && parseRecord(decodeText(bytes), schema, path);
}

function readSmallFile(path: string): Buffer | undefined {
  const stats = ifPresent(() => statSync(path));
  return stats?.isFile() && stats.size <= MOST_BYTES ? readFileSync(path) : undefined;
}

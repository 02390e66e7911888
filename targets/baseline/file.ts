// The file of known findings: JSON, sorted and with nothing of the day or the machine in it, so that it diffs well.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { z } from 'zod';
import { textOf, UserError } from '../../config/errors.js';
import { readSettingsFile } from '../../config/settings-file.js';
import { cut } from '../../config/text.js';
import { say } from '../../language/say.js';
import { joined } from '../../language/text.js';
import { writeAtomically } from '../../store/files.js';
import { knownFaultSchema, type KnownFault } from '../../store/run-record.js';

const FORMAT = 'cyclegate-baseline';
const VERSION = 1;
const MOST_BYTES = 1024 * 1024;

const headSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });
/** Loose, so that a note which a person adds to a finding outlasts an update. */
const fileSchema = headSchema
  .loose()
  .extend({ targets: z.array(z.looseObject({ target: z.string(), findings: z.array(knownFaultSchema.loose()) })) });

export type BaselineFile = z.infer<typeof fileSchema>;

/** Throws UserError for a file that is damaged or no baseline, and for a missing one unless it is about to be made. */
export function readBaseline(path: string, mayBeMissing: boolean): BaselineFile {
  if (!existsSync(path)) {
    if (mayBeMissing) return { format: FORMAT, version: VERSION, targets: [] };
    throw new UserError(say.targets.baselineMissing(path), say.targets.makeBaseline);
  }
  const content = readJson(path);
  const head = headSchema.safeParse(content);
  if (!head.success) throw new UserError(say.targets.notABaseline(path), say.targets.nameOtherFile);
  if (head.data.version > VERSION)
    throw new UserError(say.targets.newerBaseline(path, head.data.version, VERSION), say.targets.update);
  const { data, error } = fileSchema.safeParse(content);
  if (data) return data;
  const { path: at = [], message = '' } = error.issues[0] ?? {};
  throw new UserError(
    say.targets.baselineDamaged(path, cut(z.core.toDotPath(at), 80), message),
    say.targets.restoreBaseline,
  );
}

/** `file` with these findings for one target. Where nothing changes, the file is not touched. */
export function writeBaseline(path: string, file: BaselineFile, target: string, faults: KnownFault[]): void {
  const old = file.targets.find((entry) => entry.target === target);
  const findings = sortedBy(faults, ({ rule, fingerprint }) => `${rule} ${fingerprint}`);
  if (old && old.findings.length === faults.length && faults.every((one) => old.findings.some((was) => was === one)))
    return;
  const entries = [...file.targets.filter((entry) => entry !== old), { ...old, target, findings }];
  const text = `${JSON.stringify({ ...file, targets: sortedBy(entries, (entry) => entry.target) }, null, 2)}\n`;
  if (Buffer.byteLength(text) > MOST_BYTES)
    throw new UserError(say.targets.baselineTooLarge(path), say.targets.splitBaseline);
  try {
    const exists = existsSync(path);
    const isCrlf = exists && readFileSync(path).includes('\r');
    writeAtomically(exists ? realpathSync(path) : path, isCrlf ? text.replaceAll('\n', '\r\n') : text);
  } catch (error) {
    throw new UserError(say.targets.cannotWriteBaseline(path, textOf(error)), say.targets.nameWritableFile);
  }
}

function readJson(path: string): unknown {
  try {
    return readSettingsFile(path);
  } catch (error) {
    throw new UserError(
      say.targets.baselineUnusable(textOf(error)),
      joined([say.targets.checkBaselinePath, say.targets.restoreBaseline]),
    );
  }
}

/** By code units, which is the same order on every machine. */
function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

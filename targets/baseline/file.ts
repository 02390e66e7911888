// The file of known findings: JSON, sorted and with nothing of the day or the machine in it, so that it diffs well.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, UserError } from '../../config/errors.js';
import { readSettingsFile } from '../../config/settings-file.js';
import { cut } from '../../config/text.js';
import { writeAtomically } from '../../store/files.js';
import { knownFaultSchema, type KnownFault } from '../../store/run-record.js';

const FORMAT = 'cyclegate-baseline';
const VERSION = 1;
const MOST_BYTES = 1024 * 1024;
const IF_DAMAGED = 'Restore it from version control, or delete it and run with --update-baseline.';

const headSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });
/** Loose, so that a note which a person adds to a finding outlasts an update. */
const fileSchema = headSchema.loose().extend({
  targets: z.array(z.looseObject({ target: z.string(), findings: z.array(knownFaultSchema.loose()) })),
});

export type BaselineFile = z.infer<typeof fileSchema>;

/** Throws UserError for a file that is damaged or no baseline, and for a missing one unless it is about to be made. */
export function readBaseline(path: string, mayBeMissing: boolean): BaselineFile {
  if (!existsSync(path)) {
    if (mayBeMissing) return { format: FORMAT, version: VERSION, targets: [] };
    throw new UserError(`The baseline ${path} does not exist.`, 'Make it with --update-baseline, or correct its path.');
  }
  const content = readJson(path);
  const head = headSchema.safeParse(content);
  if (!head.success)
    throw new UserError(
      `${path} is not a baseline, and was left as it is.`,
      'Name another file. --update-baseline makes one that does not exist yet.',
    );
  if (head.data.version > VERSION)
    throw new UserError(
      `The baseline ${path} has format version ${head.data.version}, and this Cyclegate reads ${VERSION}.`,
      'Update Cyclegate.',
    );
  const { data, error } = fileSchema.safeParse(content);
  if (data) return data;
  const { path: at = [], message = '' } = error.issues[0] ?? {};
  throw new UserError(`The baseline ${path} is damaged at ${cut(z.core.toDotPath(at), 80)}: ${message}.`, IF_DAMAGED);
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
    throw new UserError(`The baseline ${path} would be larger than 1 MB.`, 'Give some targets a file of their own.');
  try {
    const exists = existsSync(path);
    const isCrlf = exists && readFileSync(path).includes('\r');
    writeAtomically(exists ? realpathSync(path) : path, isCrlf ? text.replaceAll('\n', '\r\n') : text);
  } catch (error) {
    throw new UserError(`Cannot write the baseline ${path}: ${messageOf(error)}`, 'Name a file that can be written.');
  }
}

function readJson(path: string): unknown {
  try {
    return readSettingsFile(path);
  } catch (error) {
    throw new UserError(`The baseline cannot be used. ${messageOf(error)}`, `Check its path. ${IF_DAMAGED}`);
  }
}

/** By code units, which is the same order on every machine. */
function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

// The file of known findings: JSON, sorted and with nothing of the day or the machine in it, so that it diffs well.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, textOf, UserError } from '../../config/errors.js';
import { readSettingsFile } from '../../config/settings-file.js';
import { cut } from '../../config/text.js';
import { writeAtomically } from '../../store/files.js';
import { knownFaultSchema, type KnownFault } from '../../store/run-record.js';

const FORMAT = 'cyclegate-baseline';
const VERSION = 1;
const MOST_BYTES = 1024 * 1024;
const IF_DAMAGED = {
  en: 'Restore it from version control, or delete it and run with --update-baseline.',
  ko: '버전 관리에서 복원하거나, 파일을 지우고 --update-baseline으로 실행하세요.',
};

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
    throw new UserError(
      { en: `The baseline ${path} does not exist.`, ko: `베이스라인 파일(${path})이 없습니다.` },
      {
        en: 'Make it with --update-baseline, or correct its path.',
        ko: '--update-baseline으로 만들거나 경로를 고치세요.',
      },
    );
  }
  const content = readJson(path);
  const head = headSchema.safeParse(content);
  if (!head.success)
    throw new UserError(
      {
        en: `${path} is not a baseline, and was left as it is.`,
        ko: `${path} 파일은 베이스라인이 아니어서 그대로 두었습니다.`,
      },
      {
        en: 'Name another file. --update-baseline makes one that does not exist yet.',
        ko: '다른 파일을 지정하세요. 없는 파일은 --update-baseline이 만듭니다.',
      },
    );
  if (head.data.version > VERSION)
    throw new UserError(
      {
        en: `The baseline ${path} has format version ${head.data.version}, and this Cyclegate reads ${VERSION}.`,
        ko: `베이스라인 파일(${path})은 형식 ${head.data.version}인데 이 Cyclegate는 형식 ${VERSION}만 읽습니다.`,
      },
      { en: 'Update Cyclegate.', ko: 'Cyclegate를 업데이트하세요.' },
    );
  const { data, error } = fileSchema.safeParse(content);
  if (data) return data;
  const { path: at = [], message = '' } = error.issues[0] ?? {};
  throw new UserError(
    {
      en: `The baseline ${path} is damaged at ${cut(z.core.toDotPath(at), 80)}: ${message}.`,
      ko: `베이스라인 파일(${path})의 ${cut(z.core.toDotPath(at), 80)} 부분이 손상되었습니다: ${message}`,
    },
    IF_DAMAGED,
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
    throw new UserError(
      { en: `The baseline ${path} would be larger than 1 MB.`, ko: `베이스라인 파일(${path})이 1 MB를 넘게 됩니다.` },
      { en: 'Give some targets a file of their own.', ko: '일부 대상에는 파일을 따로 지정하세요.' },
    );
  try {
    const exists = existsSync(path);
    const isCrlf = exists && readFileSync(path).includes('\r');
    writeAtomically(exists ? realpathSync(path) : path, isCrlf ? text.replaceAll('\n', '\r\n') : text);
  } catch (error) {
    throw new UserError(
      {
        en: `Cannot write the baseline ${path}: ${messageOf(error)}`,
        ko: `베이스라인 파일(${path})을 쓸 수 없습니다: ${messageOf(error)}`,
      },
      { en: 'Name a file that can be written.', ko: '쓸 수 있는 파일을 지정하세요.' },
    );
  }
}

function readJson(path: string): unknown {
  try {
    return readSettingsFile(path);
  } catch (error) {
    throw new UserError(
      {
        en: `The baseline cannot be used. ${messageOf(error)}`,
        ko: `베이스라인을 쓸 수 없습니다. ${textOf(error).ko}`,
      },
      { en: `Check its path. ${IF_DAMAGED.en}`, ko: `경로를 확인하세요. ${IF_DAMAGED.ko}` },
    );
  }
}

/** By code units, which is the same order on every machine. */
function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

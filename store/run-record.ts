import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { messageOf, textOf, UserError } from '../config/errors.js';
import { cut } from '../config/text.js';
import { say } from '../language/say.js';
import { eachLanguage } from '../language/text.js';
import { textIn, withTranslations } from '../language/translations.js';
import { usageSchema } from './usage.js';

export const EXIT_CODES = { published: 0, passed: 0, skipped: 0, aborted: 1, paused: 3, crashed: 4 } as const;
export type Outcome = keyof typeof EXIT_CODES;

const wording = z
  .object({
    message: z.string(),
    steps: z.array(z.string()),
    remedy: z.string(),
    reason: z.string(),
    cause: z.string(),
    action: z.string(),
    why: z.string(),
  })
  .partial();
/** Older records have none, and are shown in the words that they have. */
const translations = z.record(z.string(), wording).optional();

const finding = z.object({
  rule: z.string(),
  severity: z.enum(['error', 'warning']),
  message: z.string(),
  steps: z.array(z.string()),
  file: z.string().optional(),
  line: z.number().optional(),
  screenshot: z.string().optional(),
  widths: z.tuple([z.number(), z.number()]).optional(),
  fingerprint: z.string().optional(),
  baseline: z.enum(['new', 'known']).optional(),
  remedy: z.string().optional(),
  /** Which watched target it is about. */
  target: z.string().optional(),
  /** For a scenario that ran through WebDriver. */
  device: z.string().optional(),
  translations,
});

export const pageSchema = z.object({
  date: z.string(),
  folder: z.string().regex(/^\d{4}-\d\d-\d\d-[a-z0-9-]+$/),
  title: z.string(),
  summary: z.string(),
  agent: z.string(),
});

/** An error as it is kept, in a baseline or in history, for a later check to compare with. */
export const knownFaultSchema = z.object({
  rule: z.string(),
  message: z.string(),
  fingerprint: z.string(),
  steps: z.array(z.string()),
  /** The fingerprints of what the check that found it could not see past. */
  despite: z.array(z.string()).optional(),
});

const fault = knownFaultSchema.partial({ fingerprint: true, steps: true }).extend({
  target: z.string(),
  /** For how many runs in a row it has been out of reach. */
  unseenRuns: z.number().optional(),
  translations,
});

const idea = z.looseObject({
  title: z.string(),
  summary: z.string(),
  paidTech: z.array(z.string()),
  scenario: z.string().optional(),
});

const diagnosis = z.object({
  /** "agent" for one that an agent wrote, or else the plain case that code saw. */
  kind: z.string(),
  cause: z.string(),
  action: z.string(),
  /** Whether a repair of the page could help. */
  recoverable: z.boolean(),
  translations,
});

const brief = z.object({ rule: z.string(), message: z.string(), translations });
const repair = z.object({
  /** The errors that it set out to mend. */
  faults: z.array(brief),
  attempts: z.array(
    z.object({ result: z.enum(['mended', 'failed', 'refused', 'unchanged', 'repeated']), faults: z.array(brief) }),
  ),
});

/** Something of a person's that Cyclegate would otherwise have announced, removed or read. */
export const leftAloneSchema = z.object({
  kind: z.enum(['page-changed', 'page-uncommitted', 'page-removed', 'unreadable']),
  path: z.string(),
  /** For a page: the first of its files that differ from what passed. */
  files: z.array(z.string()).optional(),
  /** For a file of records: the first of the lines that cannot be read. */
  lines: z.array(z.number()).optional(),
  /** Of what cannot be read, to tell new damage from old. */
  digest: z.string().optional(),
});

/** What is known of a run from its first moment. */
export const runStartSchema = z.object({
  runId: z.string(),
  date: z.string(),
  startedAt: z.string(),
  agent: z.string(),
  dryRun: z.boolean(),
  /** Days on the schedule, since the run before, on which nothing ran. */
  missedDays: z.array(z.string()),
  /** The paused or aborted run that this one takes up. */
  origin: z.string().optional(),
});

export const runRecordSchema = runStartSchema.extend({
  endedAt: z.string(),
  outcome: z.enum(Object.keys(EXIT_CODES) as Outcome[]),
  /** The stage that ended the run. */
  stage: z.string().nullable(),
  findings: z.array(finding),
  /** Why it was skipped or crashed. */
  reason: z.string().optional(),
  translations,
  /** For a crash: the exit code, the signal, or "unknown". */
  exit: z.string().optional(),
  idea: idea.optional(),
  /** Why the idea won, and each idea's weighted mean score. `repeats` names the published title that put it out. */
  pick: z
    .object({
      why: z.string(),
      translations,
      ranking: z.array(z.object({ title: z.string(), score: z.number(), repeats: z.string().optional() })),
    })
    .optional(),
  /** For a pause: the ideas that need nothing paid, best first. */
  freeIdeas: z.array(idea).optional(),
  diagnosis: diagnosis.optional(),
  repair: repair.optional(),
  usage: usageSchema.optional(),
  page: pageSchema.extend({ url: z.string() }).optional(),
  watch: z
    .object({
      targets: z.array(z.string()),
      new: z.array(fault),
      still: z.array(fault),
      fixed: z.array(fault),
      unchecked: z.array(fault),
      /** Those that a baseline lets pass. */
      known: z.array(fault).optional(),
      /** The targets whose first snapshots have been saved. If theirs are missing, that is an error. */
      withSnapshots: z.array(z.string()).optional(),
    })
    .optional(),
  leftAlone: z.array(leftAloneSchema).optional(),
  timings: z.record(z.string(), z.number()).optional(),
});

export type RunStart = z.infer<typeof runStartSchema>;
export type RunRecord = z.infer<typeof runRecordSchema>;
export type RunFinding = z.infer<typeof finding>;
export type PickedIdea = z.infer<typeof idea>;
export type Diagnosis = z.infer<typeof diagnosis>;
export type LeftAlone = z.infer<typeof leftAloneSchema>;
export type Repair = z.infer<typeof repair>;
export type SitePage = z.infer<typeof pageSchema>;
export type KnownFault = z.infer<typeof knownFaultSchema>;
export type WatchedFault = z.infer<typeof fault>;
export type Ending = Pick<RunRecord, 'outcome'> & Partial<Omit<RunRecord, keyof RunStart | 'endedAt'>>;

/** Such as 20261225-060000-4f2a, in UTC. It names the run's folder in logs/. */
export function newRunId(): string {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${time}-${randomBytes(2).toString('hex')}`;
}

export function isRunId(name: string): boolean {
  return /^\d{8}-\d{6}-[0-9a-f]{4}$/.test(name);
}

export function recordOf(start: RunStart, ending: Ending): RunRecord {
  return { ...runStartSchema.parse(start), endedAt: new Date().toISOString(), stage: null, findings: [], ...ending };
}

export function isDiskFull(message: string): boolean {
  return /\b(ENOSPC|EDQUOT)\b|No space left on device|Out of diskspace/.test(message);
}

export function errorsIn<Found extends Pick<RunFinding, 'severity'>>(findings: readonly Found[]): Found[] {
  return findings.filter(({ severity }) => severity === 'error');
}

export function findingOf(rule: string, error: unknown): RunFinding {
  const remedy = isDiskFull(messageOf(error))
    ? say.store.diskFull
    : error instanceof UserError
      ? error.remedyText
      : undefined;
  return { rule, severity: 'error', ...withTranslations({ message: textOf(error), remedy }), steps: [] };
}

/** The message alone, as short as a list of faults keeps it. */
export function shortMessageOf(found: Pick<RunFinding, 'message' | 'translations'>) {
  const text = textIn(found, 'message');
  return withTranslations({ message: eachLanguage((language) => cut(text[language], 300)) });
}

export function withMessageCut(finding: RunFinding, limit: number): RunFinding {
  const withCut = <Said extends { message?: string }>(said: Said): Said =>
    said.message ? { ...said, message: cut(said.message, limit) } : said;
  const others = Object.entries(finding.translations ?? {}).map(
    ([language, said]) => [language, withCut(said)] as const,
  );
  return { ...withCut(finding), translations: finding.translations && Object.fromEntries(others) };
}

export function isFailure({ outcome }: Pick<RunRecord, 'outcome'>): boolean {
  return outcome === 'aborted' || outcome === 'crashed';
}

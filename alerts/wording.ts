import { cut } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { logFileOf } from '../store/logs.js';
import type { RunFinding, RunRecord } from '../store/run-record.js';
import type { Line, Message } from './message.js';
import { phrasesFor, type Phrases } from './phrases.js';

const MAX_LISTED = 5;
const MAX_NAMED_DAYS = 14;

/** The one message of an ending. A skipped run has none. */
export function messageFor(workspace: Workspace, record: RunRecord): Message | undefined {
  const say = phrasesFor(workspace.settings);
  const run = `${workspace.settings.name} ${record.date}`;
  const missed = missedDays(record.missedDays, say);
  const withLog: Line[] = [{ text: `${say.log}: ${logFileOf(workspace, record.runId)}`, style: 'code' }, ...missed];
  const errors = record.findings.filter((finding) => finding.severity === 'error');
  const warnings = record.findings.length - errors.length;
  const { page, idea, watch } = record;
  const title: Line[] = idea ? [{ text: idea.title, style: 'b' }] : [];

  switch (record.outcome) {
    case 'skipped':
      return undefined;
    case 'published':
      return {
        headline: `🧪 ${run}`,
        body: [
          { text: page?.title ?? '', style: 'b' },
          ...lines(page?.url, page?.summary, page?.agent === 'sample' && say.sample),
        ],
        footer: missed,
      };
    case 'passed':
      return {
        headline: `✅ ${run} ${say.passed}`,
        body: [
          ...title,
          ...changes(watch, say),
          ...listed(watch?.targets ?? [], say),
          ...lines(warnings > 0 && say.warnings(warnings)),
        ],
        footer: missed,
      };
    case 'paused':
      return {
        headline: `⏸️ ${run} ${say.paused}`,
        body: [...title, ...lines(say.needs(idea?.paidTech.join(', ') ?? ''), idea?.summary, say.nothingBuilt)],
        footer: missed,
      };
    case 'aborted':
      return {
        headline: `🛑 ${run} ${say.abortedAt(record.stage ?? '')}`,
        body: [...title, ...(watch ? [...changes(watch, say), ...hints(errors[0], say)] : findings(errors, say))],
        footer: withLog,
        photo: errors.find((finding) => finding.screenshot)?.screenshot,
      };
    case 'crashed':
      return {
        // The same in every language, so that one filter also catches what the launch scripts send.
        headline: `[!] cycle script crashed - exit ${record.exit ?? 'unknown'}`,
        body: [
          ...lines(record.stage ? `${run}, ${say.during(record.stage)}` : run, record.reason),
          ...findings(errors, say),
        ],
        footer: withLog,
      };
  }
}

export function testMessage({ settings }: Workspace): Message {
  const say = phrasesFor(settings);
  return { headline: `🔔 ${settings.name} ${say.test}`, body: lines(say.testBody), footer: [] };
}

function lines(...texts: (string | false | undefined)[]): Line[] {
  return texts.flatMap((text) => (text ? { text } : []));
}

function findings(errors: RunFinding[], say: Phrases): Line[] {
  const [first, ...rest] = listed(errors.map(describe), say);
  return first ? [first, ...hints(errors[0], say), ...rest] : [];
}

function hints(finding: RunFinding | undefined, say: Phrases): Line[] {
  const steps = finding?.steps.join(' → ');
  return lines(finding?.remedy, steps && `${say.steps}: ${cut(steps, 250)}`);
}

function describe({
  rule,
  message,
  file,
  line,
  target,
}: Pick<RunFinding, 'rule' | 'message' | 'file' | 'line' | 'target'>): string {
  const place = target ?? (file && line ? `${file}:${line}` : file);
  return `${rule}${place ? ` (${cut(place, 100)})` : ''}: ${cut(message, 500)}`;
}

function changes(watch: RunRecord['watch'], say: Phrases): Line[] {
  return (['new', 'still', 'fixed'] as const).flatMap((kind) => {
    const faults = watch?.[kind] ?? [];
    const heading: Line = { text: `${say[kind]} (${faults.length})`, style: 'b' };
    return faults.length > 0
      ? [
          heading,
          ...listed(
            faults.map((fault) => cut(describe(fault), 200)),
            say,
          ),
        ]
      : [];
  });
}

function listed(items: string[], say: Phrases): Line[] {
  const hidden = items.length - MAX_LISTED;
  return lines(...items.slice(0, MAX_LISTED).map((item) => `• ${item}`), hidden > 0 && say.more(hidden));
}

function missedDays(days: string[], say: Phrases): Line[] {
  const named =
    days.length > MAX_NAMED_DAYS ? `${days[0]} … ${days.at(-1)} (${say.days(days.length)})` : days.join(', ');
  return lines(named && `⚠️ ${say.missed}: ${named}`);
}

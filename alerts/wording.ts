import { hasRealAgent } from '../config/agent-settings.js';
import { today } from '../config/calendar.js';
import { timeZoneOf } from '../config/settings.js';
import { cut } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { CATALOGS, type Catalog } from '../language/languages.js';
import { say } from '../language/say.js';
import { mapText, verbatim, type Text } from '../language/text.js';
import { inLanguage } from '../language/translations.js';
import { logFileOf } from '../store/logs.js';
import type { LeftAlone, RunFinding, RunRecord } from '../store/run-record.js';
import type { Line, Message } from './message.js';

/** The settings that the message of an ending reads. */
export type AlertKeys = 'agent' | 'language' | 'name' | 'schedule' | 'tasks';

type AlertWords = Catalog['alerts'];

const MAX_LISTED = 5;
const MAX_NAMED_DAYS = 14;

/** The one message of an ending. A skipped run has none. */
export function messageFor(workspace: Workspace<AlertKeys>, record: RunRecord): Message | undefined {
  const message = messageOfOutcome(workspace, inLanguage(record, workspace.settings.language));
  if (!message || !record.leftAlone?.length) return message;
  const notes = record.leftAlone.map((one) => `⚠️ ${describeLeftAlone(one)[workspace.settings.language]}`);
  const hidden = notes.length - MAX_LISTED;
  const footer = lines(
    ...notes.slice(0, MAX_LISTED),
    hidden > 0 && CATALOGS[workspace.settings.language].alerts.more(hidden),
  );
  // Under a screenshot there is no room for these beside the findings.
  return { ...message, footer: [...message.footer, ...footer], photo: undefined };
}

export function describeLeftAlone({ kind, path, files, lines: numbers }: LeftAlone): Text {
  const detail = numbers ? say.alerts.lines(numbers) : verbatim(cut(files?.join(', ') ?? '', 100));
  return say.alerts.leftAlone[kind](mapText(detail, (said) => (said ? `${path} (${said})` : path)));
}

function messageOfOutcome(workspace: Workspace<AlertKeys>, record: RunRecord): Message | undefined {
  const words = CATALOGS[workspace.settings.language].alerts;
  const run = `${workspace.settings.name} ${record.date}`;
  const missed = missedDays(record.missedDays, words);
  const withLog: Line[] = [{ text: `${words.log}: ${logFileOf(workspace, record.runId)}`, style: 'code' }, ...missed];
  const errors = record.findings.filter((finding) => finding.severity === 'error');
  const warnings = record.findings.filter(({ severity, baseline }) => severity === 'warning' && !baseline).length;
  const remarks = record.findings.filter(({ rule }) => rule === 'review');
  const { page, idea, watch, repair, runId, freeIdeas: [free] = [] } = record;
  const changedLooks = errors.find(({ rule, screenshot }) => rule === 'visual-change' && screenshot);
  const changed = changes(watch, errors, words);
  const isToday = record.date === today(timeZoneOf(workspace.settings));
  const forItsDay = (advice = '') =>
    isToday || watch ? advice : advice.replace(/"cyclegate run(?= --force"|")/, `$& --date ${record.date}`);
  const title: Line[] = idea ? [{ text: idea.title, style: 'b' }] : [];

  switch (record.outcome) {
    case 'skipped':
      return undefined;
    case 'published':
      return {
        headline: `🧪 ${run}`,
        body: [
          { text: page?.title ?? '', style: 'b' },
          ...lines(page?.url, page?.summary, page?.agent === 'sample' && words.sample),
          ...lines(repair && words.repaired([...new Set(repair.faults.map(({ rule }) => rule))].join(', '))),
          ...lines(...remarks.slice(0, MAX_LISTED).map(({ message }) => `${words.review}: ${message}`)),
        ],
        footer: missed,
      };
    case 'passed':
      return {
        headline: `✅ ${run} ${words.passed}`,
        body: [
          ...title,
          ...changed,
          ...(changed.length > 0 ? [{ text: words.checked, style: 'b' as const }] : []),
          ...listed(watch?.targets ?? [], words),
          ...lines(warnings > 0 && words.warnings(warnings)),
        ],
        footer: missed,
      };
    case 'paused':
      return {
        headline: `⏸️ ${run} ${words.paused}`,
        body: [...title, ...lines(words.needs(idea?.paidTech.join(', ') ?? ''), idea?.summary)],
        footer: [
          ...lines(words.toResume(runId), free && words.toTakeNext(free.title, runId), words.nothingBuilt),
          ...missed,
        ],
      };
    case 'aborted':
      return {
        headline: `🛑 ${run} ${words.abortedAt(record.stage ?? '')}`,
        body: [...title, ...(watch ? changed : findings(errors, words))],
        footer: [
          ...lastAttempt(record, words),
          ...diagnosed(record, words, hasRealAgent(workspace.settings, 'repair')).map(({ text }) => ({
            text: forItsDay(text),
          })),
          ...lines(changedLooks && words.toApprove),
          ...withLog,
        ],
        photo: (changedLooks ?? errors.find((finding) => finding.screenshot))?.screenshot,
      };
    case 'crashed':
      return {
        // The same in every language, so that one filter also catches what the launch scripts send.
        headline: `[!] cycle script crashed - exit ${record.exit ?? 'unknown'}`,
        body: [
          ...lines(record.stage ? `${run}, ${words.during(record.stage)}` : run),
          ...lines(record.diagnosis?.cause, forItsDay(record.diagnosis?.action), record.reason),
          ...findings(errors, words),
        ],
        footer: withLog,
      };
  }
}

export function testMessage({ settings }: Workspace<'language' | 'name'>): Message {
  const words = CATALOGS[settings.language].alerts;
  return { headline: `🔔 ${settings.name} ${words.test}`, body: lines(words.testBody), footer: [] };
}

function lines(...texts: (string | false | undefined)[]): Line[] {
  return texts.flatMap((text) => (text ? { text } : []));
}

function findings(errors: RunFinding[], words: AlertWords): Line[] {
  const [first, ...rest] = listed(errors.map(describe), words);
  return first ? [first, ...hints(errors[0], words), ...rest] : [];
}

/** Short, since all of it must fit under a screenshot, beside the first finding. */
function diagnosed({ diagnosis, runId }: RunRecord, words: AlertWords, canRepair: boolean): Line[] {
  if (!diagnosis) return [];
  const { kind, cause, action, recoverable } = diagnosis;
  if (kind === 'page' && !canRepair) return lines(action);
  // Code's diagnosis of a page only repeats the finding.
  const told = kind === 'page' ? [] : [`${words.cause}: ${cut(cause, 160)}`, `${words.action}: ${cut(action, 160)}`];
  return lines(...told, recoverable ? words.recoverable(runId) : words.notRecoverable);
}

function lastAttempt({ repair }: RunRecord, words: AlertWords): Line[] {
  const last = repair?.attempts.at(-1);
  if (!repair || !last) return [];
  const detail =
    last.result === 'refused' || last.result === 'failed' ? ` (${cut(last.faults[0]?.message ?? '', 100)})` : '';
  return lines(`${words.repairAttempt(repair.attempts.length)}: ${words.repairResults[last.result]}${detail}`);
}

function hints(finding: RunFinding | undefined, words: AlertWords): Line[] {
  const steps = finding?.steps.join(' → ');
  return lines(finding?.remedy, steps && `${words.steps}: ${cut(steps, 250)}`);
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

/** The first fault that is listed is told in full, with its remedy and its steps below it. */
function changes(watch: RunRecord['watch'], errors: RunFinding[], words: AlertWords): Line[] {
  const known = watch?.known?.length;
  const first = watch?.new[0] ?? watch?.still[0];
  const isFirst = (error: RunFinding) =>
    error.target === first?.target &&
    error.rule === first?.rule &&
    error.message.startsWith(first.message.slice(0, 100));
  const whole = errors.find(isFirst);
  const sections = (['new', 'still', 'fixed', 'unchecked'] as const).flatMap((kind) => {
    // What has gone out of reach is told once.
    const faults = (watch?.[kind] ?? []).filter(({ unseenRuns = 1 }) => unseenRuns === 1);
    const heading: Line = { text: `${words[kind]} (${faults.length})`, style: 'b' };
    const shown = faults[0] === first ? whole : undefined;
    const [top, ...rest] = listed(
      faults.map((fault, index) => (shown && index === 0 ? describe(shown) : cut(describe(fault), 200))),
      words,
    );
    return top ? [heading, top, ...hints(shown, words), ...rest] : [];
  });
  return [...sections, ...lines(!!known && words.known(known))];
}

function listed(items: string[], words: AlertWords): Line[] {
  const hidden = items.length - MAX_LISTED;
  return lines(...items.slice(0, MAX_LISTED).map((item) => `• ${item}`), hidden > 0 && words.more(hidden));
}

function missedDays(days: string[], words: AlertWords): Line[] {
  const named =
    days.length > MAX_NAMED_DAYS ? `${days[0]} … ${days.at(-1)} (${words.days(days.length)})` : days.join(', ');
  return lines(named && `⚠️ ${words.missed}: ${named}`);
}

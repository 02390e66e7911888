import { readOutbox } from '../../alerts/outbox.js';
import { describeLeftAlone } from '../../alerts/wording.js';
import { wallTime } from '../../config/calendar.js';
import { slotsOf } from '../../config/cron.js';
import { timeZoneOf } from '../../config/settings.js';
import { cut, oneLine } from '../../config/text.js';
import { salvageWorkspace, type WholeWorkspace } from '../../config/workspace.js';
import { CATALOGS, type Catalog, type Language } from '../../language/languages.js';
import { say } from '../../language/say.js';
import { inLanguage, withTranslations } from '../../language/translations.js';
import { findStarters } from '../../pipeline/schedule/index.js';
import { findUnreadable } from '../../pipeline/unreadable.js';
import { findMissedDays, readRecentHistory } from '../../store/history.js';
import { untoldChanges } from '../../store/left-alone.js';
import type { RunRecord } from '../../store/run-record.js';
import { openPauses } from '../../store/continuations.js';
import { openRuns, waitingPages } from '../../store/unfinished.js';
import { describeAmount } from '../../store/usage.js';
import { columnsOf, COULD_NOT, outputOf, padToColumns, paint, paintOutcome, printError, printJson } from '../output.js';
import type { CommonOptions } from '../command.js';

const RECENT_RUNS = 10;

export default async function status(options: CommonOptions): Promise<number> {
  const { workspace, fault } = salvageWorkspace(options.workspace);
  if (fault) {
    printError(fault, outputOf(options, workspace).language);
    return COULD_NOT;
  }
  const state = await gather(workspace);
  if (options.json) {
    printJson(state);
  } else {
    const { settings } = workspace;
    const notes = state.leftAlone.map((one) => oneLine(describeLeftAlone(one)[settings.language]));
    const lines = describe(inLanguage(state, settings.language), settings.language);
    console.log([...lines, ...notes].join('\n'));
  }
  return 0;
}

async function gather(workspace: WholeWorkspace) {
  const starters = findStarters(workspace);
  const timezone = timeZoneOf(workspace.settings);
  const now = wallTime(new Date(), timezone);
  const history = readRecentHistory(workspace);
  const { alerts, unreadable } = readOutbox(workspace);
  return {
    runs: history.slice(-RECENT_RUNS).reverse(),
    open: openRuns(workspace)
      .all()
      .map(({ runId, stage }) => ({ runId, stage })),
    paused: openPauses(history).map(({ runId, date, idea }) => ({ runId, date, title: idea?.title })),
    missedDays: findMissedDays(workspace, history, now.slice(0, 10)),
    waitingPages: waitingPages(workspace)
      .all()
      .map(({ page }) => page.folder),
    leftAlone: [...untoldChanges(workspace).all(), ...findUnreadable(workspace)],
    next: { at: slotsOf(workspace.settings.schedule.cron).firstAfter(now), timezone, startedBy: await starters },
    unsent: [
      ...alerts.map(({ runId, message: { headline }, problem, translations }) => ({
        runId,
        headline,
        problem,
        translations,
      })),
      ...unreadable.map((problem) => ({
        runId: null,
        ...withTranslations({ headline: say.cycle.unreadableAlert, problem }),
      })),
    ],
  };
}

function describe(state: Awaited<ReturnType<typeof gather>>, language: Language): string[] {
  const words = CATALOGS[language].status;
  const { runs, open, paused, missedDays, waitingPages, next, unsent } = state;
  const starters = next.startedBy.map(({ name, state }) => (state === 'stale' ? words.stale(name) : name));
  const width = Math.max(...Object.values(words.outcomes).map(columnsOf));
  const by = starters.length > 0 ? words.by(starters) : words.byNone;
  return [
    runs.length > 0 ? words.recent : words.noRuns,
    ...runs.map(
      (run) =>
        `  ${run.date}  ${paintOutcome(run.outcome, padToColumns(words.outcomes[run.outcome], width))}  ${paint('dim', run.runId)}  ${cut(oneLine(summaryOf(run, words)), 70)}${run.usage ? paint('dim', `  ${describeAmount(run.usage)[language]}`) : ''}`,
    ),
    '',
    ...open.map(({ runId, stage }) => words.open(runId, stage)),
    ...paused.slice(-3).map(({ runId, title = '' }) => words.paused(oneLine(title), runId)),
    ...(missedDays.length > 0 ? [words.missed(missedDays)] : []),
    ...waitingPages.map(words.waiting),
    `${words.next}: ${next.at?.replace('T', ' ').replace(/:00$/, '')} ${next.timezone}, ${by}`,
    words.unsent(unsent.length),
    ...unsent.flatMap(({ headline, problem }) => [
      `  ${oneLine(headline)}`,
      ...(problem ? [paint('dim', `    ${oneLine(problem)}`)] : []),
    ]),
  ];
}

function summaryOf(record: RunRecord, words: Catalog['status']): string {
  const { outcome, dryRun, stage, page, idea, findings, reason, exit, watch } = record;
  const cause = reason ?? findings.find(({ severity }) => severity === 'error')?.message;
  const prefix = watch
    ? `${countsOf(watch, words)}${cause ? ': ' : ''}`
    : outcome === 'aborted'
      ? `${words.at(stage)}: `
      : outcome === 'crashed'
        ? `${words.exit(exit)}: `
        : '';
  return `${dryRun ? `${words.dryRun} ` : ''}${prefix}${cause ?? page?.title ?? idea?.title ?? ''}`;
}

function countsOf(watch: NonNullable<RunRecord['watch']>, words: Catalog['status']): string {
  const counts = (['new', 'still', 'fixed', 'known'] as const).flatMap((kind) =>
    watch[kind]?.length ? words[kind](watch[kind].length) : [],
  );
  const { targets } = watch;
  return counts.join(', ') || (targets.length === 1 ? (targets[0] ?? '') : words.targets(targets.length));
}

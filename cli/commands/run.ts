import { describeLeftAlone } from '../../alerts/wording.js';
import { isDay } from '../../config/calendar.js';
import { UserError } from '../../config/errors.js';
import { oneLine } from '../../config/text.js';
import { salvageWorkspace, type Workspace } from '../../config/workspace.js';
import { CATALOGS, type Language } from '../../language/languages.js';
import { say } from '../../language/say.js';
import { inLanguage } from '../../language/translations.js';
import { logFileOf } from '../../store/logs.js';
import { leaveReceipt } from '../../store/receipt.js';
import { EXIT_CODES, isFailure, type RunRecord } from '../../store/run-record.js';
import { claimSlot, findDueSlot } from '../../store/slots.js';
import { describeAmount } from '../../store/usage.js';
import { COULD_NOT, outputOf, paint, paintOutcome, printFindings, printJson } from '../output.js';
import { progressListener } from '../progress.js';
import { whenAskedToStop } from '../signals.js';
import type { CommonOptions } from '../command.js';
import { wrapRun, type RunRequest } from '../../wrapper/index.js';

interface Options extends CommonOptions {
  date?: string;
  force?: boolean;
  dryRun?: boolean;
  ifDue?: boolean;
}

export default function run(options: Options): Promise<number> {
  if (options.date === undefined || isDay(options.date)) return runAndReport(options);
  const fault = new UserError(say.terminal.notADay(options.date), say.terminal.writeDay);
  return runAndReport({ ...options, date: undefined }, fault);
}

export async function runAndReport(options: Options, usageFault?: Error): Promise<number> {
  const { workspace, fault: settingsFault } = salvageWorkspace(options.workspace);
  let fault: unknown = usageFault ?? settingsFault;
  try {
    if (!fault && options.ifDue && !takeDueSlot(workspace, options)) return 0;
  } catch (error) {
    fault = error;
  }

  return wrapAndReport({ ...options, workspace, fault }, options);
}

/** One run under the wrapper, from its first line of progress to its exit code. */
export async function wrapAndReport(request: Omit<RunRequest, 'listener'>, options: CommonOptions): Promise<number> {
  const output = outputOf(options, request.workspace);
  const record = await wrapRun({ ...request, listener: progressListener(output), interrupted: whenAskedToStop() });
  const log = logFileOf(request.workspace, record.runId);
  const { outcome, stage, runId, findings, date, reason, exit, page, watch, origin, pick, diagnosis, repair, usage } =
    record;
  if (options.json)
    printJson({
      outcome,
      stage,
      runId,
      findings,
      date,
      reason,
      exit,
      page,
      watch,
      origin,
      pick,
      diagnosis,
      repair,
      usage,
      leftAlone: record.leftAlone,
      log,
    });
  // The pipeline has warned of what cannot be read.
  for (const note of record.leftAlone?.filter(({ kind }) => kind !== 'unreadable') ?? [])
    console.error(oneLine(describeLeftAlone(note)[output.language]));
  const isBadInput = outcome === 'crashed' && findings[0]?.rule === 'settings';
  if (!options.json || isFailure(record))
    printEnding(record, log, output.language, options.json || isBadInput ? console.error : console.log);
  return isBadInput ? COULD_NOT : EXIT_CODES[outcome];
}

function takeDueSlot(workspace: Workspace<'language' | 'schedule'>, { json, dryRun }: Options): boolean {
  const slot = findDueSlot(workspace);
  if (slot) {
    if (!dryRun) claimSlot(workspace, slot);
    return true;
  }
  leaveReceipt(workspace, 'ended');
  if (json) printJson({ outcome: 'skipped', stage: null, runId: null, findings: [], reason: say.terminal.notDue.en });
  else console.log(say.terminal.notDue[workspace.settings.language]);
  return false;
}

function printEnding(stored: RunRecord, log: string, language: Language, print: (line: string) => void): void {
  const record = inLanguage(stored, language);
  const { alerts, status, terminal } = CATALOGS[language];
  const { outcome, stage, page, reason, idea, diagnosis, usage } = record;
  const where = stage ? status.at(stage) : '';
  const details = {
    published: `${page?.title}  ${page?.url}`,
    passed: record.dryRun ? terminal.dryRun : record.watch?.known ? terminal.noNewError : terminal.healthy,
    skipped: reason,
    paused: terminal.paused(idea?.title ?? '', idea?.paidTech.join(', ') ?? ''),
    aborted: where,
    crashed: `${where} ${terminal.withExit(record.exit ?? 'unknown')} ${reason ?? ''}`,
  };
  print(`${paintOutcome(outcome)} ${oneLine(details[outcome] ?? '')}`);
  printFindings(record.findings, print);
  if (diagnosis)
    print(oneLine(diagnosis.kind === 'page' ? diagnosis.action : `${diagnosis.cause} ${diagnosis.action}`));
  if (usage) print(paint('dim', terminal.used(describeAmount(usage)[language])));
  if (outcome !== 'skipped') print(paint('dim', `${alerts.log}: ${log}`));
}

import { describeLeftAlone } from '../../alerts/wording.js';
import { isDay } from '../../config/calendar.js';
import { UserError } from '../../config/errors.js';
import { oneLine } from '../../config/text.js';
import { salvageWorkspace, type Workspace } from '../../config/workspace.js';
import { inLanguage } from '../../language/translations.js';
import { logFileOf } from '../../store/logs.js';
import { leaveReceipt } from '../../store/receipt.js';
import { EXIT_CODES, isFailure, type RunRecord } from '../../store/run-record.js';
import { claimSlot, findDueSlot } from '../../store/slots.js';
import { describeAmount } from '../../store/usage.js';
import { COULD_NOT, paint, paintOutcome, printFindings, printJson } from '../output.js';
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
  const fault = new UserError(`--date "${options.date}" is not a day.`, 'Write it as YYYY-MM-DD, such as 2026-12-25.');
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
  const record = await wrapRun({ ...request, listener: progressListener(options), interrupted: whenAskedToStop() });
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
    console.error(oneLine(describeLeftAlone(note).en));
  const isBadInput = outcome === 'crashed' && findings[0]?.rule === 'settings';
  if (!options.json || isFailure(record))
    printEnding(
      inLanguage(record, request.workspace.settings.language),
      log,
      options.json || isBadInput ? console.error : console.log,
    );
  return isBadInput ? COULD_NOT : EXIT_CODES[outcome];
}

function takeDueSlot(workspace: Workspace<'schedule'>, { json, dryRun }: Options): boolean {
  const slot = findDueSlot(workspace);
  if (slot) {
    if (!dryRun) claimSlot(workspace, slot);
    return true;
  }
  leaveReceipt(workspace, 'ended');
  if (json) printJson({ outcome: 'skipped', stage: null, runId: null, findings: [], reason: 'No run is due.' });
  else console.log('No run is due.');
  return false;
}

function printEnding(record: RunRecord, log: string, print: (line: string) => void): void {
  const { outcome, stage, page, reason, idea, diagnosis, usage } = record;
  const where = stage ? ` at ${stage}` : '';
  const details = {
    published: `${page?.title}  ${page?.url}`,
    passed: record.dryRun
      ? 'a dry run: nothing was committed or sent'
      : record.watch?.known
        ? 'no target has a new error'
        : 'every target is healthy',
    skipped: reason,
    paused: `"${idea?.title}" needs paid technology: ${idea?.paidTech.join(', ')}. See "cyclegate resume --help".`,
    aborted: where,
    crashed: `${where} with exit ${record.exit}. ${reason ?? ''}`,
  };
  print(`${paintOutcome(outcome)} ${oneLine(details[outcome] ?? '')}`);
  printFindings(record.findings, print);
  if (diagnosis)
    print(oneLine(diagnosis.kind === 'page' ? diagnosis.action : `${diagnosis.cause} ${diagnosis.action}`));
  if (usage) print(paint('dim', `Used: ${describeAmount(usage)}`));
  if (outcome !== 'skipped') print(paint('dim', `Log: ${log}`));
}

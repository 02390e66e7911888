// What can be started from the dashboard, and the command line that does it.
import { z } from 'zod';
import { isDay } from '../../config/calendar.js';
import { isWatching } from '../../config/device-settings.js';
import { UserError } from '../../config/errors.js';
import { parseJson } from '../../config/json.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import { isFailure, type RunRecord, type RunStart } from '../../store/run-record.js';
import { continuationOfAbort, continuationOfPause } from '../../store/continuations.js';
import { findBuild, type BuildKeys } from './builds.js';
import { orElse } from './tolerance.js';

const flag = z.boolean().optional();
const run = z.string().min(1).optional();
const date = z.string().refine(isDay, 'must be a day such as "2026-12-25"').optional();

const orderSchema = z.discriminatedUnion('command', [
  z.strictObject({ command: z.literal('run'), date, force: flag, dryRun: flag }),
  z.strictObject({ command: z.literal('resume'), run, next: flag, force: flag }),
  z.strictObject({ command: z.literal('recover'), run, force: flag }),
  z.strictObject({ command: z.literal('check'), build: z.string(), scenarios: flag }),
]);

export type Order = z.infer<typeof orderSchema>;

export function parseOrder(text: string): Order {
  const content = parseJson(text.trim());
  const { data, error } = orderSchema.safeParse(content);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; ');
  throw new UserError(
    content === undefined ? say.requests.invalidJson : say.requests.unusable(faults),
    say.requests.sendOrder,
  );
}

/** Throws the UserError that the command would. A name is taken from the settings or the history, never from the order. */
export function argumentsOf(workspace: Workspace<BuildKeys>, order: Order): string[] {
  const flags = (given: Record<string, boolean | undefined>) => Object.keys(given).filter((name) => given[name]);
  switch (order.command) {
    case 'run':
      return [
        'run',
        ...flags({ '--force': order.force, '--dry-run': order.dryRun }),
        ...(order.date ? ['--date', order.date] : []),
      ];
    case 'resume': {
      const { origin } = continuationOfPause(workspace, order.run, order);
      return ['resume', ...flags({ '--next': order.next, '--force': order.force }), '--', origin.runId];
    }
    case 'recover':
      return [
        'recover',
        ...flags({ '--force': order.force }),
        '--',
        continuationOfAbort(workspace, order.run).origin.runId,
      ];
    case 'check': {
      const { name } = findBuild(workspace, order.build, order.scenarios ? 'scenarios' : 'qa');
      return ['check', ...flags({ '--scenarios': order.scenarios }), '--', name];
    }
  }
}

/** The ways to go on from a run that the commands would accept. Where its day has a page by now, they add one. */
export function nextOrdersOf(workspace: Workspace<BuildKeys>, record: RunRecord, history: RunRecord[]): Order[] {
  const force = history.some(({ date, outcome }) => date === record.date && outcome === 'published');
  const continuation = { run: record.runId, force };
  const orders: Partial<Record<RunRecord['outcome'], Order[]>> = {
    paused: [
      { command: 'resume', ...continuation, next: true },
      { command: 'resume', ...continuation },
    ],
    aborted: [{ command: 'recover', ...continuation }],
    crashed: [{ command: 'recover', ...continuation }],
  };
  const candidates = record.dryRun ? [] : (orders[record.outcome] ?? []);
  const accepted = candidates.filter((order) => orElse(undefined, () => argumentsOf(workspace, order)));
  return accepted.length === 0 && isFailure(record) ? freshStartOf(workspace, record, history) : accepted;
}

/** For a run that left nothing to go on from. None once its day has a page. */
export function freshStartOf(
  workspace: Workspace<'scenarios' | 'targets'>,
  { date, dryRun }: RunStart,
  history: RunRecord[],
): Order[] {
  if (dryRun) return [{ command: 'run', dryRun }];
  if (isWatching(workspace.settings)) return [{ command: 'run' }];
  return history.some((one) => one.date === date && one.outcome === 'published') ? [] : [{ command: 'run', date }];
}

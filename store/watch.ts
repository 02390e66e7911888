import { cut } from '../config/text.js';
import type { RunFinding, RunRecord, WatchedFault } from './run-record.js';

type Watch = NonNullable<RunRecord['watch']>;

export const COULD_NOT_CHECK = 'could-not-check';

export function compareWithLastRun(targets: string[], findings: RunFinding[], last: Watch | undefined): Watch {
  const now = findings
    .filter(({ severity }) => severity === 'error')
    .map(({ target = '', rule, message }) => ({ target, rule, message: cut(message, 300) }));
  const before = last
    ? [...last.new, ...last.still, ...last.unchecked].filter(({ target }) => targets.includes(target))
    : [];
  const [nowKeys, beforeKeys] = [new Set(now.map(keyOf)), new Set(before.map(keyOf))];
  const gone = before.filter((fault) => !nowKeys.has(keyOf(fault)));
  // What was wrong with a target that is down today is not fixed. It is only out of sight.
  const isOutOfSight = ({ target }: WatchedFault) =>
    now.some((fault) => fault.target === target && fault.rule === COULD_NOT_CHECK);
  return {
    targets,
    new: now.filter((fault) => !beforeKeys.has(keyOf(fault))),
    still: now.filter((fault) => beforeKeys.has(keyOf(fault))),
    fixed: gone.filter((fault) => !isOutOfSight(fault)),
    unchecked: gone.filter(isOutOfSight),
  };
}

/** Ports, times and positions in a file change from run to run while the fault stays the same. "Level 2" does not. */
export function keyOf({ target, rule, message }: Pick<RunFinding, 'target' | 'rule' | 'message'>): string {
  return JSON.stringify([target, rule, rule === COULD_NOT_CHECK ? '' : message.replace(/(?<=:)\d+|\d{3,}/g, '#')]);
}

import type { RunFinding } from './run-record.js';

export const COULD_NOT_CHECK = 'could-not-check';

/** Ports, times and positions in a file change from run to run while the fault stays the same. "Level 2" does not. */
export function keyOf({ target, rule, message }: Pick<RunFinding, 'target' | 'rule' | 'message'>): string {
  return JSON.stringify([target, rule, rule === COULD_NOT_CHECK ? '' : message.replace(/(?<=:)\d+|\d{3,}/g, '#')]);
}

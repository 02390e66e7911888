// What became of a watched target's faults since the run before.
import { shortMessageOf, type RunFinding, type RunRecord, type WatchedFault } from '../store/run-record.js';
import { COULD_NOT_CHECK, keyOf } from '../store/watch.js';
import type { Identified } from './fingerprints.js';
import type { Scope } from './scope.js';

type Watch = NonNullable<RunRecord['watch']>;

export interface Watched {
  target: string;
  findings: RunFinding[];
  /** Absent for a target that could not be checked. */
  scope?: Pick<Scope, 'keep' | 'covers'>;
}

export function compareWithLastRun(watched: readonly Watched[], last: Watch | undefined): Watch {
  const known: WatchedFault[] = [];
  const watch: Watch = { targets: watched.map(({ target }) => target), new: [], still: [], fixed: [], unchecked: [] };
  const earlier = last ? [...last.new, ...last.still, ...last.unchecked, ...(last.known ?? [])] : [];
  for (const { target, findings, scope } of watched) {
    const before = earlier.filter((fault) => fault.target === target);
    let hasNew = false;
    for (const finding of findings) {
      const { rule, severity, fingerprint, baseline } = finding;
      const kept = fingerprint === undefined ? undefined : scope?.keep(finding as Identified);
      const fault = { target, ...kept, rule, ...shortMessageOf(finding) };
      const at = before.findIndex((old) => isSame(old, fault));
      if (at >= 0) before.splice(at, 1);
      if (baseline === 'known') known.push(fault);
      else if (severity === 'error') watch[at < 0 ? 'new' : 'still'].push(fault);
      hasNew ||= severity === 'error' && at < 0;
    }
    for (const { unseenRuns = 0, ...fault } of before) {
      if (scope?.covers(fault, hasNew)) watch.fixed.push(fault);
      else watch.unchecked.push({ ...fault, unseenRuns: unseenRuns + 1 });
    }
  }
  return { ...watch, ...(known.length > 0 && { known }) };
}

/** A record that is older than fingerprints has only its message. */
function isSame(old: WatchedFault, now: WatchedFault): boolean {
  const isByMessage = !old.fingerprint || !now.fingerprint || old.rule === COULD_NOT_CHECK;
  return isByMessage ? keyOf(old) === keyOf(now) : old.fingerprint === now.fingerprint;
}

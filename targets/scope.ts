// Whether a check could have seen a fault that it does not report. If not, that fault is not mended.
import type { GateSettings } from '../config/gate-settings.js';
import { isListFull } from '../gate/evidence/limits.js';
import { stableText } from '../gate/evidence/stable-text.js';
import type { PageRecord } from '../gate/experiment/saved.js';
import { describeStep } from '../gate/record/describe-step.js';
import type { GateResult } from '../gate/result.js';
import type { KnownFault } from '../store/run-record.js';
import { COULD_NOT_CHECK } from '../store/watch.js';
import type { Identified } from './fingerprints.js';

export interface Seen extends Pick<GateResult, 'coverage' | 'evidence' | 'snapshots'> {
  findings: Identified[];
  settings: GateSettings;
  record?: PageRecord;
  ranScenarios: boolean;
}

/** Stands in `despite` for a check whose writes were held back. */
const NO_WRITES = 'no-writes';

export class Scope {
  /** The findings that say that a part of the app went unseen: a wall, a blocked host, a hang, an outage. */
  readonly gaps: Identified[];
  readonly hasOutage: boolean;
  private readonly heldWrites: boolean;
  private taken?: Map<string, number>;

  constructor(private readonly seen: Seen) {
    const { findings, evidence, coverage } = seen;
    this.heldWrites = coverage.avoided?.some(({ reason }) => reason === 'writes') ?? false;
    const outages = findings.filter((_, index) => evidence[index]?.isOutage);
    this.hasOutage = outages.some(({ severity }) => severity === 'error');
    this.gaps = findings.filter(
      (one) => outages.includes(one) || ['not-checked', 'hang', COULD_NOT_CHECK].includes(one.rule),
    );
  }

  /** An error as it is kept for a later check to compare with. */
  keep({ fingerprint, rule, message, steps }: Identified): KnownFault {
    const despite = [...this.gaps.map((gap) => gap.fingerprint), ...(this.heldWrites ? [NO_WRITES] : [])];
    return { rule, message, fingerprint, steps, ...(despite.length > 0 && { despite }) };
  }

  /** A new error may bar the way, so with one the check counts as cut short. */
  covers({ fingerprint, rule, steps = [], despite = [] }: Partial<KnownFault> & { rule: string }, hasNew: boolean) {
    const { settings, coverage, snapshots, ranScenarios } = this.seen;
    // A gap that was there when the fault was found does not hide it. A spent budget is weighed by the steps.
    const gaps = this.gaps.filter((gap) => !despite.includes(gap.fingerprint) && !this.ranOutOf(gap));
    if (rule === COULD_NOT_CHECK || despite.includes(fingerprint ?? ''))
      return gaps.every(({ severity }) => severity !== 'error');
    if (gaps.length > 0 || settings.rules[rule] === 'off') return false;
    if (this.heldWrites && !despite.includes(NO_WRITES) && steps.length > 1) return false;
    if (rule === 'scenario') return ranScenarios;
    // Experiments and snapshots come last, and are what a lack of time cuts off.
    if (this.gaps.some((gap) => this.ranOutOf(gap) === 'maxSeconds')) return false;
    if (rule === 'visual-change') return snapshots !== undefined;
    if (this.isFull(rule)) return false;
    const isCutShort =
      coverage.outOfBudget || hasNew || coverage.avoided?.length || settings.rules['not-checked'] === 'off';
    return !isCutShort || steps.slice(1).every((step) => this.took(step));
  }

  isFull(rule: string): boolean {
    return isListFull(this.seen.findings, rule, this.seen.settings);
  }

  private ranOutOf({ rule, message }: Identified): string | undefined {
    return rule === 'not-checked' ? / ran out .*gate\.(maxActions|maxSeconds)/.exec(message)?.[1] : undefined;
  }

  private took(step: string): boolean {
    const [, once = step, times = 1] = /^(.*) (\d+) times$/.exec(step) ?? [];
    this.taken ??= countSteps(this.seen.record);
    return (this.taken.get(gistOf(once)) ?? 0) >= Number(times);
  }
}

/** How often each step was taken in one visit, at most. */
function countSteps(record: PageRecord | undefined): Map<string, number> {
  const most = new Map<string, number>();
  const trails = record ? [...record.exploration.trails, ...record.replays.map(({ trail }) => trail)] : [];
  for (const { screen, steps } of trails) {
    const counts = new Map<string, number>();
    for (const gist of steps.flatMap((step) => (step.done ? gistOf(describeStep(screen, step)) : [])))
      counts.set(gist, (counts.get(gist) ?? 0) + 1);
    for (const [gist, count] of counts) most.set(gist, Math.max(count, most.get(gist) ?? 0));
  }
  return most;
}

function gistOf(step: string): string {
  return stableText(step.replace(/^(Enter|Type) ".*?" in /, 'Enter in '));
}

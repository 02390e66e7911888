import { addDays, today } from '../../config/calendar.js';
import { slotsOf } from '../../config/cron.js';
import { timeZoneOf, type Settings } from '../../config/settings.js';
import { isAttempt } from '../../store/history.js';
import type { RunRecord } from '../../store/run-record.js';
import { sumOf } from '../../store/usage.js';
import type { Unfinished } from './live.js';
import { lineOf, type Runs, type State } from './runs.js';

export interface Day {
  date: string;
  /** Undefined for a day on which nothing ran and nothing was due. */
  state?: State;
  title?: string;
  /** Set if the day had just one run. */
  runId?: string;
}

export class Calendar {
  readonly today: string;
  /** The first and the last day that there is anything to say of. */
  readonly first: string;
  readonly last: string;
  private readonly attempts = new Map<string, (RunRecord | Unfinished)[]>();
  /** The schedule may have changed since, so what the runs themselves reported counts too. */
  private readonly reportedMissed: Set<string>;

  constructor(
    private readonly settings: Pick<Settings, 'schedule'>,
    private readonly runs: Runs,
  ) {
    for (const run of [...runs.history.filter(isAttempt), ...runs.unfinished.filter(({ dryRun }) => !dryRun)])
      this.attempts.set(run.date, [...(this.attempts.get(run.date) ?? []), run]);
    this.reportedMissed = new Set(runs.history.flatMap(({ missedDays }) => missedDays));
    this.today = today(timeZoneOf(settings));
    const days = [...this.attempts.keys(), this.today].sort();
    this.first = days[0] ?? this.today;
    this.last = days.at(-1) ?? this.today;
  }

  /** A day that has a page stays published, whatever a later run came to. */
  day(date: string): Day {
    const lines = (this.attempts.get(date) ?? []).map(lineOf);
    const withState = (wanted: State) => lines.findLast(({ state }) => state === wanted);
    const telling = withState('running') ?? withState('published') ?? lines.at(-1);
    if (!telling) return { date, state: this.isMissed(date) ? 'missed' : undefined };
    return { date, state: telling.state, title: telling.title, runId: lines.length === 1 ? telling.runId : undefined };
  }

  /** `month` is as "2026-12". */
  month(month: string): Day[] {
    const dates = Array.from({ length: 31 }, (_, index) => addDays(`${month}-01`, index));
    return dates.filter((date) => date.startsWith(month)).map((date) => this.day(date));
  }

  /** Dry runs cost money too. */
  usageIn(month: string) {
    return sumOf(this.runs.history.flatMap(({ date, usage }) => (usage && date.startsWith(month) ? usage : [])));
  }

  private isMissed(date: string): boolean {
    if (this.reportedMissed.has(date)) return true;
    return date > this.first && date < this.today && slotsOf(this.settings.schedule.cron).isOn(date);
  }
}

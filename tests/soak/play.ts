// One real run for each day, in one workspace. After each, all that the person wrote must be where it was.
import { appendFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { waitingPages } from '../../store/unfinished.js';
import { killAtOnce } from '../support/power-loss.js';
import { answer, createSandbox, idea, LIGHT_PAGE, QUICK_GATE, until, writes } from '../support/sandbox.js';
import { audit, isAsItPassed } from './audit.js';
import { WEATHER, WORK, type Day } from './days.js';
import { DEEDS, Person } from './person.js';

const SETTINGS = 'cyclegate.config.json';

export async function soak(days: Day[], onDay: (played: number, faults: string[]) => void = () => undefined) {
  const box = await createSandbox({ isQuick: true });
  try {
    box.makeSite();
    mkdirSync(box.path('memory'));
    const remote = box.makeRemote();
    box.git('push', 'origin', 'main');
    // A git that packs in the background would be taken for a process that a run left.
    for (const folder of [box.site, remote]) box.gitIn(folder, 'config', 'gc.autoDetach', 'false');
    const player = new Player(box, remote);
    for (const [index, day] of days.entries()) {
      await player.play(day, index === days.length - 1);
      onDay(index + 1, [...player.lost, ...player.changed]);
    }
    return audit(player, days);
  } finally {
    await box.dispose();
  }
}

export class Player {
  readonly person: Person;
  /** What the person wrote, and a run took away. */
  readonly lost: string[] = [];
  /** Pages that were announced although they were no longer what had passed. */
  readonly changed: string[] = [];
  /** The days on which the person may have stood in the run's way. */
  readonly disturbed = new Set<string>();
  /** The days whose pages were waiting while the person was at work. */
  readonly exposed = new Set<string>();
  readonly deeds = { between: 0, during: 0 };
  private isUntidy = false;
  private wasAlerted = false;
  private work = new Set<string>();
  private settings = '';
  /** The remote's tip when the person last looked. */
  private pushed = 'main';
  private readonly workspace;
  private historyRead = 0;

  constructor(
    readonly box,
    readonly remote: string,
  ) {
    this.person = new Person(box);
    this.workspace = box.workspace();
  }

  async play(day: Day, isLast: boolean) {
    if (this.wasAlerted || isLast) this.tidyUp();
    if (day.before) this.act(day.before, 'between');
    if (day.work !== 'machine off') await this.run(day);
    if (this.isUntidy) this.disturbed.add(day.date);
  }

  private tidyUp() {
    this.person.tidyUp();
    this.noteWork();
    this.isUntidy = this.wasAlerted = false;
  }

  private act(deed: string, when: 'between' | 'during') {
    DEEDS[deed].act(this.person);
    this.noteWork();
    this.deeds[when]++;
    this.isUntidy ||= when === 'during' || Boolean(DEEDS[deed].mayCostADay);
  }

  private noteWork() {
    this.work = this.person.work();
    this.pushed = this.box.gitIn(this.remote, 'rev-parse', 'main');
    for (const { page } of waitingPages(this.workspace).all()) this.exposed.add(page.date);
  }

  private async run(day: Day) {
    const { box } = this;
    const { kill, at = day.during && day.point } = WORK[day.work];
    const held = join(box.top, 'held');
    const removeHooks = this.prepare(day, at, held);
    this.settings = box.read(SETTINGS);

    let hasEnded = false;
    const wrapper = box.cli(['run', '--date', day.date]);
    const ending = wrapper.then(() => (hasEnded = true));
    if (at && (await until(() => hasEnded || existsSync(held), 600_000)) && !hasEnded) {
      if (day.during) {
        this.noteLosses(day);
        this.readEndings(day);
        this.act(day.during, 'during');
        this.settings = box.read(SETTINGS);
      }
      if (kill)
        await killAtOnce(() => box.processes().filter(({ parent }) => kill === 'all' || parent === wrapper.pid));
    }
    removeHooks();
    rmSync(held, { force: true });
    await ending;
    rmSync(join(this.remote, 'hooks/pre-receive'), { force: true });
    this.noteLosses(day);
    this.readEndings(day);
  }

  /** A run that is held waits for as long as the file `held` is there. Returns what takes the holding hook away. */
  private prepare({ work, weather }: Day, at: string | undefined, held: string) {
    const { box } = this;
    const { script, settings, isRefused } = WORK[work];
    const { replies, retrySeconds = 0 } = WEATHER[weather];
    box.telegram.intercept = replies();
    const site = { push: true, url: 'https://me.example/' };
    box.configure({ site, gate: QUICK_GATE, alerts: { retrySeconds }, ...settings });
    appendFileSync(box.path(SETTINGS), this.person.comments);
    const generate = [writes(LIGHT_PAGE, at === 'generate' && { held })];
    box.script({ pick: [answer(idea('Day $DATE'))], generate, ...script });
    if (isRefused) box.hook('pre-receive', 'exit 1', join(this.remote, 'hooks'));
    if (!at || at === 'generate') return () => undefined;
    return box.hook(at, `touch '${held}'; while [ -e '${held}' ]; do sleep 0.02; done`);
  }

  private noteLosses({ date }: Day) {
    const now = this.person.work();
    this.lost.push(...[...this.work].filter((one) => !now.has(one)).map((one) => `${date}: ${one}`));
    if (this.box.read(SETTINGS) !== this.settings) this.lost.push(`${date}: the settings`);
    if (this.box.gitIn(this.remote, 'rev-list', `main..${this.pushed}`))
      this.lost.push(`${date}: commits on the remote`);
    this.work = now;
  }

  private readEndings({ date, work }: Day) {
    const lines = existsSync(this.box.path('memory/runs.jsonl'))
      ? this.box.read('memory/runs.jsonl').split('\n')
      : [''];
    const records = lines.slice(this.historyRead).filter((line) => line.startsWith('{') && line.endsWith('}'));
    this.historyRead = lines.length - 1;
    for (const { outcome, stage, page } of records.map((line) => JSON.parse(line))) {
      if (outcome === 'published' && !isAsItPassed(this, page.folder)) this.changed.push(`${date}: ${page.folder}`);
      this.wasAlerted ||= outcome === 'aborted' && stage === 'commit' && !WORK[work].isRefused;
    }
  }
}

// The whole exploration of one page: the four steps, then the search on a phone and on a desktop.
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Exploration, Screen, Step } from '../record/trail.js';
import { whileThereIsTime } from '../driver/deadline.js';
import { stateOf } from './novelty.js';
import { takeFourSteps } from './four-steps.js';
import { Player } from './play/index.js';
import { Search } from './search.js';
import { Sweep } from './sweep.js';
import type { Driver } from '../driver/driver.js';

/** The phone comes first and gets more, since what it has explored need not be tried again on the desktop. */
const PHONE_SHARE = 0.65;
/** Playing to win may take so much more, beside the search's budget. */
const PLAY_SHARE = 0.5;
/** The rest of a check's time is for experiments and evidence. */
const TIME_SHARE = 0.5;
/** So many states on the phone are measured for legibility. */
const MEASURED_STATES = 6;

const RULES_OF_SWEEP = ['overlap', 'clipped', 'unreadable'];

export interface Listener {
  onProgress: (text: Text) => void;
  /** The driver stands on the first screen, which nobody has touched. */
  onFirstScreen: (screen: Screen) => Promise<void>;
}

export type Explored = Pick<Exploration, 'trails' | 'looks' | 'ranOutOf'>;

/** What was seen is returned even if the time runs out in the middle of a step. */
export async function explore(driver: Driver, listener: Listener): Promise<Explored> {
  const found: Explored = { trails: [], ranOutOf: 'time' };
  await whileThereIsTime(exploreInto(found, driver, listener));
  return found;
}

async function exploreInto(found: Explored, driver: Driver, { onProgress, onFirstScreen }: Listener): Promise<void> {
  const measured = new Set<number>();
  const isSwept = RULES_OF_SWEEP.some((name) => driver.options.settings.rules[name] !== 'off');
  const sweep = isSwept
    ? new Sweep(driver, found.trails, (found.looks = { sights: [], swept: 0, missed: 0 }))
    : undefined;
  const onStep = async ({ view, done }: Step): Promise<void> => {
    if (driver.actions % 25 === 0) onProgress(say.gate.exploring(driver.actions, search.novelty.states.size));
    if (done) await sweep?.ifNew();
    if (!done || driver.trail.screen !== 'phone' || measured.size >= MEASURED_STATES || measured.has(stateOf(view)))
      return;
    measured.add(stateOf(view));
    await driver.measureLegibility();
  };
  const search = new Search(driver, found.trails, onStep);

  onProgress(say.gate.fourSteps);
  await takeFourSteps(driver, found.trails, onFirstScreen);
  for (const trail of found.trails) search.adopt(trail);
  const [opened] = driver.trail.steps;
  if (opened && !driver.stranded) await onStep(opened);

  const { maxActions } = driver.options.settings;
  const budgets: [Screen, actions: number, timeShare: number][] = [
    ['phone', maxActions * PHONE_SHARE, TIME_SHARE * PHONE_SHARE],
    ['desktop', maxActions, TIME_SHARE],
  ];
  const player = new Player(maxActions * PLAY_SHARE);
  let [finished, played] = [false, 0];
  for (const [screen, budget, timeShare] of budgets) {
    finished = await search.run(screen, budget + played, timeShare);
    const { spent } = search;
    if (!search.hasHung && !driver.deadline.isPast(timeShare)) await player.run(search, screen);
    played += search.spent - spent;
  }
  if (!finished) found.ranOutOf = search.spent >= maxActions + played ? 'actions' : 'time';
  else delete found.ranOutOf;

  const { screen, seed } = driver.trail;
  if (!search.hasHung) await sweep?.finish();

  // Last, because its thousands of functions would slow down every count of code coverage.
  if (driver.options.settings.rules.accessibility !== 'off' && !search.hasHung) {
    if (driver.trail.steps.length > 1 || !found.trails.includes(driver.trail)) {
      await driver.open(screen, seed);
      found.trails.push(driver.trail);
    }
    await driver.auditAccessibility();
  }
}

// The whole exploration of one page: the four steps, then the search on a phone and on a desktop.
import type { Screen, Step, Trail } from '../record/trail.js';
import { stateOf } from './novelty.js';
import { takeFourSteps } from './four-steps.js';
import { Player } from './play/index.js';
import { SaveErrand } from './save-errand.js';
import { Search } from './search.js';
import { summarise, type Coverage } from './coverage.js';
import type { Driver } from '../driver/driver.js';

/** The phone comes first and gets more, since what it has explored need not be tried again on the desktop. */
const PHONE_SHARE = 0.65;
/** Playing to win may take so much more, beside the search's budget. */
const PLAY_SHARE = 0.5;
/** So many states on the phone are measured for legibility. */
const MEASURED_STATES = 6;

export interface Listener {
  onProgress: (text: string) => void;
  /** The driver stands on the first screen, which nobody has touched. */
  onFirstScreen: (screen: Screen) => Promise<void>;
}

export async function explore(
  driver: Driver,
  { onProgress, onFirstScreen }: Listener,
): Promise<{ trails: Trail[]; coverage: Coverage }> {
  const measured = new Set<number>();
  const onStep = async ({ view, done }: Step): Promise<void> => {
    if (driver.actions % 25 === 0) onProgress(`${driver.actions} actions, ${search.novelty.states.size} states`);
    if (!done || driver.trail.screen !== 'phone' || measured.size >= MEASURED_STATES || measured.has(stateOf(view)))
      return;
    measured.add(stateOf(view));
    await driver.measureLegibility();
  };
  const search = new Search(driver, onStep);

  onProgress('taking the four steps');
  for (const trail of await takeFourSteps(driver, onFirstScreen)) search.adopt(trail);
  const [opened] = driver.trail.steps;
  if (opened && !driver.stranded) await onStep(opened);

  const { maxActions } = driver.options.settings;
  const budgets: [Screen, number][] = [
    ['phone', maxActions * PHONE_SHARE],
    ['desktop', maxActions],
  ];
  let finished = true;
  const errands = [new Player(maxActions * PLAY_SHARE), new SaveErrand()];
  let onErrands = 0;
  for (const [screen, budget] of budgets) {
    finished = await search.run(screen, budget + onErrands);
    const { spent } = search;
    for (const errand of errands) if (!search.hasHung) await errand.run(search, screen);
    onErrands += search.spent - spent;
  }
  const coverage = summarise(search, driver, finished);

  // Last, because its thousands of functions would slow down every count of code coverage.
  if (driver.options.settings.rules.accessibility !== 'off' && !search.hasHung) {
    if (driver.trail.steps.length > 1) {
      await driver.open(driver.trail.screen, driver.trail.seed);
      search.adopt(driver.trail);
    }
    await driver.auditAccessibility();
  }
  return { trails: search.trails, coverage };
}

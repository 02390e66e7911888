// What can befall a day: the work, Telegram and a person. The days are drawn from a seed.
import fc from 'fast-check';
import { addDays } from '../../config/calendar.js';
import { BAD_GATEWAY, RESET, tooManyRequests } from '../support/fake-telegram.js';
import { LIGHT_PAGE, PAID, THROWING_PAGE, writes } from '../support/sandbox.js';
import { DEEDS } from './person.js';

/** `isGood`: the day's page must be published in the end. `kill` strikes while the run is held `at` a point. */
export const WORK = {
  healthy: { weight: 17, isGood: true },
  'machine off': { weight: 33 },
  'page throws': { weight: 1, script: { generate: [writes(THROWING_PAGE)] } },
  'page cut off': { weight: 6, script: { generate: [writes(LIGHT_PAGE.slice(0, -30))] } },
  'paid idea': { weight: 6, script: { pick: [PAID] } },
  'agent rambles': { weight: 6, script: { pick: [{ stdout: 'No JSON today.' }] } },
  'agent exits 7': { weight: 6, script: { generate: [{ exit: 7, strays: true }] } },
  'pipeline killed': { weight: 5, kill: 'pipeline', at: 'generate' },
  'power lost early': { weight: 5, kill: 'all', at: 'generate' },
  'power lost in the commit': { weight: 2, kill: 'all', at: 'pre-commit' },
  'power lost after the commit': { weight: 3, kill: 'all', at: 'post-commit', isGood: true },
  'push refused': { weight: 4, isRefused: true, isGood: true },
  'settings broken': { weight: 6, settings: { nmae: 'demo' } },
};

export const WEATHER = {
  clear: { weight: 75, replies: () => () => undefined },
  outage: { weight: 12, replies: () => () => BAD_GATEWAY },
  resets: { weight: 6, replies: () => () => RESET },
  'a short 429': {
    weight: 3,
    retrySeconds: 1.4,
    replies:
      (left = [tooManyRequests(1)]) =>
      () =>
        left.pop(),
  },
  'a long 429': { weight: 4, replies: () => () => tooManyRequests(3600) },
};

/** The agent's task, and git's hooks. */
const POINTS = ['generate', 'pre-commit', 'post-commit', 'pre-push'];

export interface Day {
  date: string;
  work: string;
  weather: string;
  /** What the person does before the run, and what while it is held at `point`. */
  before?: string;
  during?: string;
  point?: string;
}

/** In `busy` days the machine is on, a page is on its way to the site, and the person is at work twice as often. */
export function drawDays(count: number, seed: number, { busy = false } = {}): Day[] {
  const work = Object.entries<any>(WORK).filter(([, { isGood, at }]) => !busy || isGood || at === 'pre-commit');
  const oneOf = (table) =>
    fc.oneof(...Object.keys(table).map((name) => ({ arbitrary: fc.constant(name), weight: table[name].weight })));
  const deed = fc.oneof({ arbitrary: fc.constant(undefined), weight: busy ? 1 : 3 }, oneOf(DEEDS));
  const day = fc.record({
    work: oneOf(Object.fromEntries(work)),
    weather: oneOf(WEATHER),
    before: deed,
    during: deed,
    point: fc.constantFrom(...POINTS),
  });
  return dated(fc.sample(day, { seed, numRuns: count - 2, unbiased: true }));
}

/** Between two good days: nothing can report on days after the last run. */
function dated(days: Partial<Day>[]): Day[] {
  return [{}, ...days, {}].map((day, index) => ({
    work: 'healthy',
    weather: 'clear',
    ...day,
    date: addDays('2016-01-01', index),
  }));
}

// Experiments that do not depend on each other run in several tabs at once.
import pLimit from 'p-limit';
import { allSteps, writesToServer, type Exploration } from '../record/trail.js';
import type { Driver } from './driver.js';
import type { Replayer } from './replay.js';

/** After a shorter search, the experiments take less time than new tabs would. */
const FEWEST_ACTIONS = 100;
/** No job is begun beside another once the browser has so many, as it has in a batch. */
const MOST_TABS = 3;

/** A server remembers what one tab has sent, and another would find that. */
export function shouldWorkApart(exploration: Exploration, { actions, options }: Driver): boolean {
  const isShort = actions < FEWEST_ACTIONS && !options.code.isCostly;
  return !isShort && !exploration.isRunning && !options.session && !allSteps(exploration).some(writesToServer);
}

/** The first job has the check's own tab, and each other a fresh one. So how many run at once changes only the time. */
export async function runApart(replayer: Replayer, jobs: ((lab: Replayer) => Promise<void>)[]): Promise<void> {
  const spareTabs = MOST_TABS - replayer.driver.options.browser.browser.contexts().length;
  const replayers = jobs.map((_, index) => (index === 0 ? replayer : replayer.fork()));
  const limit = pLimit(1 + Math.max(0, spareTabs));
  const run = async (job: (typeof jobs)[number], own: Replayer): Promise<void> => {
    try {
      await job(own);
    } finally {
      if (own !== replayer) await own.driver.close().catch(() => undefined);
    }
  };
  const ends = await Promise.allSettled(jobs.map((job, index) => limit(run, job, replayers[index] as Replayer)));
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
  for (const { notebook } of replayers.slice(1)) replayer.notebook.absorb(notebook);
}

// The way to a screen that is stored with its snapshot. The shorter it is, the fewer changes to the app can break it.
import { shrink } from '../evidence/shrink.js';
import type { Lab } from '../experiment/lab.js';
import { reach, type DistinctScreen } from '../experiment/screens.js';
import { targetOf, type Action } from '../record/action.js';
import { actionsOf, type Screen, type Step } from '../record/trail.js';
import type { Route } from './camera.js';
import { isScrolling } from './features.js';

const SHRINKING_TRIES = 8;

export class Ways {
  /** By the step of the search that showed a screen. The way on one device mostly serves on the other. */
  private readonly found = new Map<Step | undefined, Action[]>();

  constructor(private readonly lab: Lab) {}

  async find(device: Screen, { trail, novel }: DistinctScreen): Promise<Route | undefined> {
    const { seed, steps } = trail;
    if (steps.length === 1) return { device, seed, actions: [] };
    const replay = async (actions: Action[]) => (await this.lab.replay({ screen: device, seed, actions })).steps;
    const shownAfter = (taken: Step[]): number[] => novel.filter((one) => taken.at(-1)?.view.kinds.includes(one));

    const known = this.found.get(steps.at(-1));
    const again = known && (await replay(known));
    if (again?.every(({ done }) => done) && shownAfter(again).length === novel.length)
      return { device, seed, actions: actionsOf(again) };

    const reached = (await reach(this.lab, { trail: { ...trail, screen: device }, novel }))?.trail.steps ?? [];
    const isShort = shownAfter(reached).length < novel.length && trail.screen === device;
    const whole = isShort ? await replay(actionsOf(steps)) : [];
    const taken = shownAfter(whole).length > shownAfter(reached).length ? whole : reached;
    // What the server varies is not there a second time, and the rest is the screen.
    const wanted = shownAfter(taken);
    if (wanted.length === 0) return undefined;
    const isThere = ({ view }: Step): boolean => wanted.every((one) => view.kinds.includes(one));
    const actions = await shrink(
      actionsOf(taken.slice(0, taken.findIndex(isThere) + 1)),
      (action) => (action.kind === 'click' ? `click ${targetOf(action)?.key}` : action.kind),
      async (fewer) => {
        const tried = await replay(fewer);
        return tried.every(({ done }) => done) && tried.length > fewer.length && isThere(tried.at(-1) as Step);
      },
      SHRINKING_TRIES,
    );
    this.found.set(steps.at(-1), actions);
    return { device, seed, actions };
  }
}

/** Scrolling makes no other way, as a picture has the whole page. */
export function isSameWay(one: Route, other: Route): boolean {
  const outline = ({ actions }: Route): string =>
    actions
      .filter((_, at) => !isScrolling(actions, at))
      .map((action) => JSON.stringify({ ...action, target: [targetOf(action)?.name, targetOf(action)?.place] }))
      .join();
  return outline(one) === outline(other);
}

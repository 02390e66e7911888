// The distinct screens that the search reached.
import type { Trail } from './trail.js';
import type { View } from './view.js';

/** A replay has come to a screen if it shows this share of what was new there. */
const ARRIVED = 0.7;

export interface DistinctScreen {
  /** It ends on the screen. */
  trail: Trail;
  /** The kinds of thing on it that no screen before it in the list has. */
  novel: number[];
}

/** The fewest screens that together show every kind of thing: the first one, and then those that add most for their steps. */
export function distinctScreens(trails: readonly Trail[]): DistinctScreen[] {
  const nearest = new Map<string, Trail>();
  for (const trail of trails) {
    const home = trail.steps[0]?.view.url;
    for (const [index, { done, hang, view }] of trail.steps.entries()) {
      if (!done || hang || !view.shown || !home || !view.url.startsWith(new URL(home).origin)) continue;
      if (index > 0 && view.kinds === trail.steps[index - 1]?.view.kinds) continue;
      const key = view.kinds.join();
      if (index + 1 < (nearest.get(key)?.steps.length ?? Infinity))
        nearest.set(key, { ...trail, steps: trail.steps.slice(0, index + 1) });
    }
  }
  const worth = ({ trail: { steps }, novel }: DistinctScreen): number =>
    steps.length === 1 ? 1e6 + novel.length : novel.length / Math.sqrt(steps.length + 8);
  const screens: DistinctScreen[] = [];
  let left = [...nearest.values()].map((trail) => ({ trail, novel: trail.steps.at(-1)?.view.kinds ?? [] }));
  while (left.length > 0) {
    const best = left.reduce((one, other) => (worth(other) > worth(one) ? other : one));
    const shown = new Set(best.novel);
    screens.push(best);
    left = left
      .map(({ trail, novel }) => ({ trail, novel: novel.filter((kind) => !shown.has(kind)) }))
      .filter(({ novel }) => novel.length > 0);
  }
  return screens;
}

export function showsScreen({ kinds }: View, { novel }: Pick<DistinctScreen, 'novel'>): boolean {
  const shown = new Set(kinds);
  return novel.filter((kind) => shown.has(kind)).length >= novel.length * ARRIVED;
}

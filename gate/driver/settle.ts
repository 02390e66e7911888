import type { Tab } from './tab.js';
import type { Observation, Watch } from '../record/protocol.js';

/** A page may send itself on, or load one thing after another, but is looked at in the end. */
const MOST_ROUNDS = 8;

/** Observes the page once it has stopped loading, through whatever documents and requests that takes. */
export async function settle(tab: Tab, watch: Watch): Promise<Observation> {
  const seen: Observation[] = [];
  for (let round = 1; ; round++) {
    await tab.loading.untilDone();
    await tab.requests.untilIdle();
    const { documents } = tab.loading;
    const movedOn = (): boolean => tab.loading.underWay || tab.loading.documents !== documents;
    try {
      seen.push(
        await tab.probe.call('observe', round === 1 ? watch : { ...watch, wait: undefined, stretches: undefined }),
      );
    } catch (error) {
      if (!movedOn() || round > MOST_ROUNDS * 4) throw error;
      continue;
    }
    await tab.requests.untilInstantPicturesLoad();
    if (round >= MOST_ROUNDS || !(movedOn() || tab.requests.busy)) return seen.reduce(merge);
  }
}

function merge(earlier: Observation, later: Observation): Observation {
  return {
    view: {
      ...later.view,
      controls: later.view.controls ?? earlier.view.controls,
      texts: later.view.texts ?? earlier.view.texts,
      values: later.view.values ?? earlier.view.values,
      kinds: later.view.kinds ?? earlier.view.kinds,
    },
    response: earlier.response,
    stretches: earlier.stretches,
    usedDice: earlier.usedDice || later.usedDice,
    // Only the first round is the action itself.
    rolled: earlier.rolled,
    rewrites: earlier.rewrites,
    outputs: ((earlier.outputs ?? 0) + (later.outputs ?? 0)) | 0 || undefined,
    changed: earlier.changed || later.changed,
    texts: [...earlier.texts, ...later.texts],
    lateTexts: earlier.lateTexts,
    notes: [...earlier.notes, ...later.notes],
    elapsedMs: earlier.elapsedMs + later.elapsedMs,
    loops: later.loops,
    callbacks: earlier.callbacks + later.callbacks,
  };
}

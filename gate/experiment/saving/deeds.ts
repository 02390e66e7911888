// The steps that wrote, stored or copied something, and answered. Each deed can be made to fail.
import { answerAt, claimsIn, isOnlyOutcome } from '../../record/claims.js';
import { markersIn } from '../../record/markers.js';
import { blockedIn, isData, notesOf, type Exploration, type Step } from '../../record/trail.js';
import { storesByItself, storesIn, writesIn } from './reload.js';
import type { Sample } from '../sampling.js';

type Deed = 'write' | 'store' | 'copy';

const MOST_OF_A_KIND: Record<Deed, number> = { write: 6, store: 3, copy: 3 };

/** One for each sort of control. A save of typed text stands before one that may have had nothing to keep. */
export function deedsIn({ trails }: Exploration): (Sample & { deed: Deed })[] {
  const all = trails.flatMap((trail) =>
    trail.steps.flatMap((step, index) => {
      const deed = deedAt(trail.steps, index);
      return deed ? [{ trail, index, step, deed, id: `${deed} ${step.control?.sort ?? step.action.kind}` }] : [];
    }),
  );
  const savesText = ({ deed, step }: (typeof all)[number]): boolean =>
    deed === 'store' && storesIn([step]).some(({ value }) => markersIn(value ?? '').length > 0);
  const chosen = [...new Set(all.map(({ id }) => id))].flatMap((id) => {
    const alike = all.filter((one) => one.id === id);
    return alike.find(savesText) ?? alike[0] ?? [];
  });
  return chosen.filter((one) => chosen.filter(({ deed }) => deed === one.deed).indexOf(one) < MOST_OF_A_KIND[one.deed]);
}

function deedAt(steps: readonly Step[], index: number): Deed | undefined {
  const step = steps[index] as Step;
  const blocked = blockedIn([step]).filter(isData);
  if (step.action.kind === 'wait' || step.loaded || blocked.some((one) => one.blocked === 'outside')) return undefined;
  // What the page says to a write that goes through has not been seen yet, if the gate blocked it.
  if (!answerAt(steps, index) && blocked.length === 0) return undefined;
  if (writesIn(step).length > 0) return 'write';
  if (notesOf([step], 'effect').some(({ what }) => what === 'copy')) return 'copy';
  return storesByItself(step) && (isOnlyOutcome(steps, index) || claimsIn(step).some(({ deed }) => deed === 'save'))
    ? 'store'
    : undefined;
}

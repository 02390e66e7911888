// Two runs may differ only by a tooltip that a press closes, or by how far an animation has got.
// Such a difference counts if it is still there once the mouse has moved on and time has passed.
import { clickOn, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import type { Step } from '../../record/trail.js';
import { differences, screenOf } from '../compare.js';
import type { Lab, Plan } from '../lab.js';
import { LOOK_ON } from './futures.js';

const MOST_CHECKS = 3;

interface Side {
  plan: Plan;
  steps: readonly Step[];
}

interface Pair {
  used: Side;
  /** Its uses are dry: the mouse and the focus go to the control, which is not pressed. */
  unused: Side;
}

/** `found` holds, for each step, the facts in which the two runs differ. */
export async function isLasting(found: readonly string[][], pair: Pair, lab: Lab): Promise<boolean> {
  if (found.some((facts, at) => facts.some((fact) => !mayPass(fact, at, pair)))) return true;
  const onsets = found.flatMap((facts, at) => (facts.length > 0 && !found[at - 1]?.length ? at : []));
  const last = found.findLastIndex((facts) => facts.length > 0);
  for (const at of new Set(last < 0 ? [] : [...onsets.slice(0, MOST_CHECKS - 1), last]))
    if (await differsAtRest(at, pair, lab)) return true;
  return false;
}

function mayPass(fact: string, at: number, { used, unused }: Pair): boolean {
  const [real, dry] = [used.steps[at] as Step, unused.steps[at] as Step];
  const isPaint = fact.startsWith('paint');
  if (!dry.action.dry) return isPaint && (real.view.timers !== 0 || dry.view.timers !== 0);
  const tips = unused.steps.slice(0, at + 1).flatMap(({ action, texts }) => (action.dry ? texts : []));
  const isTip = tips.some((tip) => fact === `text ${tip}` || fact === `appeared ${tip}`);
  const hasSpread = real.response === 'shown' && !real.ownLooksOnly;
  return (isPaint || isTip) && !hasSpread;
}

async function differsAtRest(at: number, { used, unused }: Pair, lab: Lab): Promise<boolean> {
  const { view, control } = used.steps[at] as Step;
  const other = view.controls.find((one) => /button|link/.test(one.kind) && isUsable(one) && one.key !== control?.key);
  const rest: Action[] = [...(other ? [{ ...clickOn(other), dry: true } as const] : []), LOOK_ON];
  const endOf = async ({ plan }: Side): Promise<Step[]> =>
    (await lab.replay({ ...plan, actions: [...plan.actions.slice(0, at), ...rest] })).steps.slice(at + rest.length);
  return differences(await endOf(used), await endOf(unused), (step) => screenOf(step.view)).length > 0;
}

// A fault counts only if it shows again on a fresh page, and not without the action that is blamed for it.
import { shrink } from '../../gate/evidence/shrink.js';
import { targetOf, WAIT_FOR_CALM, type Action } from '../../gate/record/action.js';
import { actionsOf, type Trail } from '../../gate/record/trail.js';
import type { Claim, Sighting } from './belonging.js';
import { RAN } from './code.js';
import { faultsIn, hindranceIn, type Fault, type Scene } from './faults.js';
import type { Subject } from './subject.js';
import { usesIn, type Witness } from './witness.js';

const MOST_SHORTER_TRIES = 8;

/** Each fault of a trail, with the use that brought it about. */
export function sightingsIn(trail: Trail, faults: Fault[]): Sighting[] {
  const uses = usesIn(trail);
  const isOld = ({ rule, id, step }: Fault): boolean =>
    faults.some((other) => other.rule === rule && other.id === id && other.step === step - 1);
  return faults.flatMap((fault) => {
    const use = uses.findLast(({ index }) => index <= fault.step);
    return use && !(fault.lingers && isOld(fault)) ? [{ fault, use }] : [];
  });
}

/** The sighting as a replay gave it, by the shortest way that was found. */
export async function replay(claim: Claim, subject: Subject, witness: Witness, scene: Scene) {
  const { fault: wanted, use } = claim;
  const steps = use.trail.steps.slice(0, wanted.step + 1);
  // A fault may not need the earlier step that casts a doubt on it.
  const route = wanted.route ?? actionsOf(steps.filter((step) => !hindranceIn([step], scene)));
  const cause = route.findLastIndex(({ kind }) => kind !== 'wait' && kind !== 'reload');
  const [leadUp, ending] = [route.slice(0, Math.max(0, cause)), route.slice(Math.max(0, cause))];

  async function play(actions: Action[]) {
    const trail = await witness.walk(use.trail, actions);
    const after = { ...scene, exploration: { ...scene.exploration, trails: [...scene.exploration.trails, trail] } };
    const faults = faultsIn(trail, after);
    const isSame = ({ rule, id, doubt }: Fault) => rule === wanted.rule && id === wanted.id && !doubt;
    const isThereStill = faults.some((one) => isSame(one) && one.step === trail.steps.length - 1);
    return { trail, isThereStill, same: sightingsIn(trail, faults).filter(({ fault }) => isSame(fault)) };
  }
  async function show(way: Action[]): Promise<Sighting | undefined> {
    const { same, isThereStill } = await play([...way, ...ending, ...(wanted.followUp ?? [])]);
    return wanted.lasting && !isThereStill ? undefined : same.find((one) => one.use.who === use.who);
  }

  let way = leadUp;
  // Counting its code may be what made the page too slow.
  let shown = await (wanted.rule === 'hang' ? witness.withoutCounting(() => show(way)) : show(way));
  if (!shown) return wanted.followUp && !wanted.doubt ? 'cleared' : 'gone';
  // Each replay of a hang costs the whole time limit.
  const tries = wanted.rule === 'hang' ? 0 : MOST_SHORTER_TRIES;
  const tryShorter = async (fewer: Action[]): Promise<boolean> => {
    const again = await show(fewer);
    if (again) [shown, way] = [again, fewer];
    return again !== undefined;
  };
  if (way.length > 0 && tries > 0 && !(await tryShorter([]))) {
    const sortOf = (action: Action): string => `${action.kind} ${targetOf(action)?.name}`;
    await shrink([...way, ...ending.slice(0, 1)], sortOf, (fewer) => tryShorter(fewer.slice(0, -1)), tries);
  }
  if (claim.isDirect || !use.who) return shown;

  // A timer may bring the fault about, or run the cited code, whatever the user does.
  const idle = await play([...way, WAIT_FOR_CALM]);
  const runsByItself =
    subject.by === 'citation' && subject.ranIn({ who: '', steps: idle.trail.steps.slice(-1) }) > RAN.linked;
  return idle.isThereStill || (runsByItself && subject.ranIn(use) > RAN.linked) ? 'cleared' : shown;
}

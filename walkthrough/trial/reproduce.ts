// A fault counts only if it shows again on a fresh page, and not without the action that is blamed for it.
import { confirm } from '../../gate/evidence/confirm.js';
import type { Lab } from '../../gate/experiment/lab.js';
import { WAIT_FOR_CALM } from '../../gate/record/action.js';
import { actionsOf, type Trail } from '../../gate/record/trail.js';
import type { Rule } from '../../gate/rules/shared/rule.js';
import type { Claim } from './belonging.js';
import { RAN } from './code.js';
import { withUses, type Fault, type Sighting } from './fault.js';
import { faultsIn, hindranceIn, ruleOf, type Scene } from './faults.js';
import type { Subject } from './subject.js';

/** The sighting by the shortest way that was found. `cleared` is no fault after all; `gone` is unexplained. */
export async function reproduce(
  claim: Claim,
  subject: Subject,
  lab: Lab,
  scene: Scene,
): Promise<Sighting | 'cleared' | 'gone'> {
  const { fault: wanted, use } = claim;
  if (wanted.isProven) return wanted.doubt ? 'gone' : claim;

  const sameIn = (trail: Trail): Fault[] => {
    const exploration = { ...scene.exploration, trails: [...scene.exploration.trails, trail] };
    return faultsIn(trail, { ...scene, exploration }).filter(
      ({ rule, id, doubt }) => rule === wanted.rule && id === wanted.id && !doubt,
    );
  };
  const byItsControl = (trail: Trail, faults = sameIn(trail)): Sighting | undefined =>
    withUses(trail, faults).find((one) => one.use.who === use.who);
  // Its rule, narrowed to this fault after a use of this control.
  const rule: Rule = {
    ...ruleOf(wanted),
    level: 'error',
    inspect(trail) {
      const faults = sameIn(trail);
      const first = byItsControl(trail, faults)?.fault.step ?? Infinity;
      return faults.filter(({ step }) => step >= first);
    },
  };
  // A fault may not need the earlier step that casts a doubt on it.
  const steps = use.trail.steps.slice(0, wanted.step + 1);
  const unhindered = steps.filter((step) => !hindranceIn([step], scene));
  const route = wanted.route ?? (unhindered.length < steps.length ? actionsOf(unhindered) : undefined);
  const confirmed = await confirm(
    { rule, suspicion: { ...wanted, route }, trail: use.trail },
    { ...scene, lab, shorten: true },
  );
  const shown = confirmed && byItsControl(confirmed.trail);
  if (!shown) return wanted.followUp && !wanted.doubt ? 'cleared' : 'gone';
  if (claim.isDirect || !use.who) return shown;

  // A timer may bring the fault about, or run the cited code, whatever the user does.
  const { screen, seed, steps: replayed } = shown.use.trail;
  const idle = await lab.replay({
    screen,
    seed,
    actions: [...actionsOf(replayed.slice(0, shown.use.index)), WAIT_FOR_CALM],
  });
  const showsAnyway = sameIn(idle).some(({ step }) => step === idle.steps.length - 1);
  const runsByItself =
    subject.by === 'citation' && subject.ranIn({ who: '', steps: idle.steps.slice(-1) }) > RAN.linked;
  return showsAnyway || (runsByItself && subject.ranIn(use) > RAN.linked) ? 'cleared' : shown;
}

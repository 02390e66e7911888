// The main experiment: the steps of a run are taken again without a control's uses, and the two are compared.
import { targetOf, type Action } from '../../record/action.js';
import { holdsValue } from '../../record/controls.js';
import { notesOf, withoutPress, writesToServer, type Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { differences, factsOf, isStoring, withoutNoise } from '../compare.js';
import type { Lab, Run } from '../lab.js';
import { isLasting } from './lasting.js';

/** Keeps a run apart from the same steps as they went before the server's data changed. */
const ON_NEW_DATA = 4;

export interface Comparison {
  differs: boolean;
  /** What the page draws varies between two runs of the same steps, so a change to it cannot be seen. */
  isBlurred: boolean;
  /** To point at the control brings up a text. */
  hasTooltip?: boolean;
}

/** What does not count as a difference: what it `strips` from a step, and the facts that it `ignores`. */
interface Leeway {
  strips?: (step: Step) => Step;
  ignores?: (fact: string) => boolean;
}

/** Takes the steps of a run again, with every use of the control from step `from` on left out. */
export async function compareWithout(
  run: Run,
  control: Control,
  from: number,
  lab: Lab,
  { strips = (step) => step, ignores = () => false }: Leeway = {},
): Promise<Comparison> {
  const isUse = ({ control: used, action }: Step): boolean => (used ?? targetOf(action))?.key === control.key;
  // A server remembers what the first run sent it, so the two are alike only until then.
  // A worker answers in its own time, and cannot have been told anything by a control that nobody hears.
  const asksWorker = (step: Step): boolean =>
    control.wiring === 'none' && notesOf([step], 'effect').some(({ what }) => what === 'message');
  const parting = run.trail.steps.findIndex((step, at) => at > from && (writesToServer(step) || asksWorker(step)));
  const steps = run.trail.steps.slice(0, parting < 0 ? undefined : parting);
  const actions = steps.slice(1).map((step, index): Action => {
    if (index + 1 < from || !isUse(step)) return step.action;
    // The button of a form that nothing handles is held against a plain reload.
    return step.loaded ? { kind: 'reload' } : withoutPress(step);
  });
  const plan = { ...run.plan, actions };
  const { steps: unused, earlierWrites } = await lab.replay(plan);
  // What the first run went on to write is on the server now, so its steps are taken again on that data.
  const again = { ...plan, actions: run.plan.actions.slice(0, actions.length), run: ON_NEW_DATA };
  const used = earlierWrites === run.trail.earlierWrites ? steps : (await lab.replay(again)).steps;
  if (used.length !== unused.length) return { differs: true, isBlurred: false };
  // Styles in mid-animation vary from run to run, and only the control's own code could change them later.
  const hasCode = control.native === true || control.field !== undefined || !/none|ambient/.test(control.wiring);
  const factsBut = (step: Step): string[] => factsOf(strips(step)).filter((fact) => !ignores(fact));
  const found = unused.map((step, at) => {
    const twin = used[at] as Step;
    const countsPaint = hasCode && !isInMidAnimation(step) && !isInMidAnimation(twin);
    const counts = (fact: string): boolean => {
      if (fact.startsWith('paint')) return countsPaint;
      return !(holdsValue(control) && isStoring(fact));
    };
    return at < from ? [] : differences([twin], [step], factsBut).filter(counts);
  });
  if (found.flat().length === 0) return { differs: false, isBlurred: false };
  // The steps before the first use are two runs of the same already. A server's answers need a whole second run.
  const asksServer = steps.some(({ requests }) =>
    requests.some(({ type, failure }) => /fetch|xhr/.test(type) && !failure),
  );
  const noise = asksServer
    ? differences(unused, (await lab.replay({ ...plan, run: 2 })).steps)
    : differences(used.slice(0, from), unused.slice(0, from));
  const left = found.map((facts) => withoutNoise(facts, noise));
  const pair = { used: { plan: run.plan, steps: used }, unused: { plan, steps: unused } };
  return {
    differs: used === steps ? await isLasting(left, pair, lab) : left.flat().length > 0,
    isBlurred: noise.some((fact) => fact.startsWith('drawing')),
    hasTooltip: unused.some(({ action, texts }) => action.dry && texts.length > 0),
  };
}

/** The screen changed even without the press, or a wait ended with something still under way. */
function isInMidAnimation({ action, response, view }: Step): boolean {
  return action.dry ? response === 'shown' : action.kind === 'wait' && view.timers !== 0;
}

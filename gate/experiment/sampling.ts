// The few steps of an exploration that an experiment starts from, and the ways to them.
import { targetOf, type Action } from '../record/action.js';
import { markersIn } from '../record/markers.js';
import { moveAt, waysThrough } from '../record/routes.js';
import { withoutPress, type Exploration, type Step, type Trail } from '../record/trail.js';
import { Run, type Lab, type Plan } from './lab.js';

/** Where a shortcut fails, the search's own way is taken if it has at most so many actions. */
const LONGEST_WAY = 15;

export interface Sample {
  trail: Trail;
  index: number;
  step: Step;
}

/** For each sort of control, its earliest use that is wanted. */
export function samplesOf({ trails }: Exploration, wanted: (sample: Sample, before: Step) => unknown): Sample[] {
  const samples = new Map<string, Sample>();
  for (const trail of trails) {
    for (const [index, step] of trail.steps.entries()) {
      const { control, done, obstruction } = step;
      if (!control || !done || obstruction || index >= (samples.get(control.sort)?.index ?? Infinity)) continue;
      if (wanted({ trail, index, step }, trail.steps[index - 1] as Step))
        samples.set(control.sort, { trail, index, step });
    }
  }
  return [...samples.values()].sort((a, b) => a.index - b.index);
}

/** What was filled in for a step to hand in. */
export function entriesOf({ trail, index }: Sample): Action[] {
  return moveAt(trail.steps, index).slice(0, -1);
}

/** The step hands in words that the gate has typed. */
export function handsInEntry(steps: readonly Step[], index: number): boolean {
  return moveAt(steps, index).some((action) => action.kind === 'fill' && markersIn(action.value).length > 0);
}

/** Such words came up as text. */
export function listsEntry({ texts }: Step): boolean {
  return markersIn(texts.join()).length > 0;
}

/** Takes `action` in place of a sample's own, by the shortest way on which it can be taken. */
export async function substitute(
  lab: Lab,
  { trail: { screen, seed, steps }, index }: Sample,
  action: Action,
  { compared, ...setting }: Partial<Plan> & { compared?: boolean } = {},
): Promise<Run | undefined> {
  // What a field was given would only be typed over.
  const isReplaced = (one: Action): boolean => one.kind === 'fill' && one.target.key === targetOf(action)?.key;
  const ways = waysThrough(steps, index).map((way) => way.slice(0, way.slice(-2, -1).some(isReplaced) ? -2 : -1));
  const [shortest = [], whole = []] = [ways[0], ways.at(-1)];
  for (const way of new Set([shortest, whole.length > LONGEST_WAY ? shortest : whole])) {
    const compareFrom = compared ? way.length : undefined;
    const run = await Run.start(lab, { screen, seed, actions: [...way, action], compareFrom, ...setting });
    if (!run.isOver && run.last.done && run.last.control?.key === steps[index]?.control?.key) return run;
  }
  return undefined;
}

/** The same plan, with other actions in place of those from `from` on. */
export function branch(lab: Lab, plan: Plan, from: number, ...actions: Action[]): Promise<Run> {
  return Run.start(lab, { ...plan, actions: [...plan.actions.slice(0, from), ...actions] });
}

/** The steps of a run once more, but for the press at step `at`. */
export async function withoutMove({ plan, trail }: Run, at: number, lab: Lab): Promise<Step[]> {
  const step = trail.steps[at] as Step;
  const actions = plan.actions.with(at - 1, step.control ? withoutPress(step) : { kind: 'resize' });
  return (await lab.replay({ ...plan, actions })).steps;
}

/** The steps of a run once more, each with the action that `actionFor` gives it. */
export async function replayChanged(
  { plan, trail }: Run,
  lab: Lab,
  actionFor: (step: Step, at: number) => Action,
): Promise<Step[]> {
  return (await lab.replay({ ...plan, actions: trail.steps.map(actionFor).slice(1) })).steps;
}

/** Reloads, and takes the way again that had led up to step `at`. */
export function revisit(run: Run, at: number): Promise<Step[]> {
  return run.do({ kind: 'reload' }, ...run.plan.actions.slice(0, at - 1));
}

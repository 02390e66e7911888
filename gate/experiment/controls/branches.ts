// Whether a control's own code has a branch that no use of it took. If so, a state in which it matters may exist.
// This reads which blocks ran. Of what they say, it asks only whether that is nothing.
import type { Exploration, RanFunction, Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';

/** A page that runs so many functions as it opens is built on a framework. */
const FRAMEWORK = 120;

/** In characters. A longer function is a library's wrapper. */
const LONGEST_COMPONENT = 60_000;

const WAY_OUT = /^[\s{]*return[\s;}]*$/;

type Range = [start: number, end: number];

/** For each function that is the control's own, the parts that never ran. `steps` are of a traced run. */
export function untakenBranches(
  steps: readonly Step[],
  control: Control,
  firstUse: number,
  exploration: Exploration,
): Range[][] {
  const shared = sharedCode(steps, control, firstUse);
  const untaken = new Map<string, Range[]>();
  // React runs functions of its own only for a state that is set to what it was. An app's handlers lie in its components.
  const components = control.managed
    ? steps.flatMap(({ ran = [] }) => ran).filter(({ start, end }) => end - start < LONGEST_COMPONENT)
    : [];
  const isWithinComponent = ({ script, start, end }: RanFunction): boolean =>
    components.some((outer) => outer.script === script && outer.start < start && end <= outer.end);
  const uses = steps.slice(firstUse).filter((step) => step.control?.key === control.key);
  for (const ran of uses.flatMap((step) => step.ran ?? [])) {
    if (shared.has(idOf(ran)) || (control.managed && !isWithinComponent(ran))) continue;
    const before = untaken.get(idOf(ran));
    const skipped = workSkippedIn(ran, exploration);
    untaken.set(idOf(ran), before ? intersection(before, skipped) : skipped);
  }
  return [...untaken.values()];
}

/** Whether any code that a use ran, shared or not, left work undone. What goes the same way in clicks that work is no hindrance. */
export function stopsShort({ ran = [] }: Step, steps: readonly Step[], exploration: Exploration): boolean {
  const clicks = steps.filter((step) => step.action.kind === 'click' && step.texts.length > 0);
  const isHarmless = (one: RanFunction): boolean =>
    clicks.length > 0 && clicks.every((step) => step.ran?.some((other) => branchesOf(other) === branchesOf(one)));
  return ran.some((one) => workSkippedIn(one, exploration).length > 0 && !isHarmless(one));
}

/** A guard that let the code through would only have made it do less. */
function workSkippedIn({ script, skipped }: RanFunction, { scripts }: Exploration): Range[] {
  return skipped.filter(([start, end]) => !WAY_OUT.test(scripts.get(script)?.slice(start, end) ?? ''));
}

/** What draws the screen or hands events on, and so is no one control's. */
function sharedCode(steps: readonly Step[], control: Control, firstUse: number): Set<string> {
  const users = new Map<string, Set<string>>();
  const shared = new Set<string>();
  const families = new Set<string>();
  const isInPopup = steps[firstUse]?.response === 'dismissed';
  for (const [index, { control: used, action, ran = [], loaded, done }] of steps.entries()) {
    // What its peers run is its own too, as every Buy button of a shop calls one function.
    if (!done || (isInPopup ? used?.key === control.key : used?.family === control.family)) continue;
    const family = used?.family ?? action.kind;
    if (index > 0) families.add(family);
    for (const id of ran.map(idOf)) {
      if (loaded || index === firstUse - 1) shared.add(id);
      users.set(id, (users.get(id) ?? new Set<string>()).add(family));
    }
  }
  const isFramework = (steps[0]?.ran?.length ?? 0) > FRAMEWORK;
  // A listener that many controls share may hold a branch for each.
  if (!isFramework && control.wiring === 'delegated') return shared;
  const fewest = isFramework ? 1 : Math.min(3, Math.floor(families.size / 2) + 1);
  for (const [id, { size }] of users) if (size >= fewest) shared.add(id);
  return shared;
}

/** Equal for two runs of a function that went the same way. */
export function branchesOf(ran: RanFunction): string {
  return `${idOf(ran)} ${ran.skipped.join()}`;
}

function idOf({ script, start }: RanFunction): string {
  return `${script} ${start}`;
}

function intersection(some: Range[], others: Range[]): Range[] {
  return some
    .flatMap(([start, end]) => others.map(([from, to]): Range => [Math.max(start, from), Math.min(end, to)]))
    .filter(([start, end]) => start < end);
}

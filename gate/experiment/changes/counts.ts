// Three ways to see that a number has stayed behind its list, without knowing what it counts.
import { TIME_AGO } from '../../../language/words.js';
import { WAIT_FOR_SAVE } from '../../record/action.js';
import { saysRemove } from '../../record/controls.js';
import { findUsable, moveAt, shortcutTo } from '../../record/routes.js';
import { countOf } from '../../record/rows.js';
import { maskNumbers, without } from '../../record/text.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import type { Fault } from '../fault.js';
import { calm, fillInMarked, resume } from '../forms/entering.js';
import { submissionsIn, type Submission } from '../forms/submissions.js';
import { Run, type Lab, type Plan } from '../lab.js';
import { useOn } from '../lists/bench.js';
import { toolsIn } from '../lists/find-tools.js';
import { listOf } from '../lists/tools.js';
import { storesIn } from '../saving/reload.js';
import { samplesOf, type Sample } from '../sampling.js';
import { withOtherWords } from '../controls/uses.js';
import { baseOf, repeatRowChange, rowChangesIn, type RowChange } from './row-changes.js';
import { isUncovered, type Redraw, type Staleness } from './staleness.js';
import { leaveAndReturn } from './tour.js';

const MOST = { changes: 3, entries: 2, removers: 2 };
const LONGEST_WAY = 12;

type Found = Fault<Staleness> | undefined;

export async function* countsLeftBehind(exploration: Exploration, lab: Lab): AsyncGenerator<Found> {
  for (const sample of rowChangesIn(exploration, ({ before }) => hasNumbers(before)).slice(0, MOST.changes)) {
    const [run, change] = (await repeatRowChange(sample, lab)) ?? [];
    if (!run || !change) continue;
    const { plan } = run;
    yield (
      (await checkTripAgrees(run, change.base, exploration, lab)) ??
      (change.removes ? undefined : await checkOrderAgrees(plan, change, exploration, lab))
    );
  }
  const closesForm = ({ trail: { steps }, index }: Submission): boolean => {
    const [before, after] = [baseOf(steps, index), index].map((at) => (steps[at] as Step).view) as [View, View];
    return before.url === after.url && isUncovered(after) && hasNumbers(after);
  };
  for (const submission of submissionsIn(exploration).filter(closesForm).slice(0, MOST.entries)) {
    const form = await fillInMarked(submission, lab);
    if (form) yield checkTripAgrees(await resume(form, lab), baseOf(form.steps, form.steps.length), exploration, lab);
  }
  const removes = ({ step: { control, view } }: Sample, before: Step): unknown =>
    control && saysRemove(control) && view.controls.length < before.view.controls.length;
  for (const sample of onePerFamily(samplesOf(exploration, removes)).slice(0, MOST.removers))
    yield checkRemovalUndoes(sample, lab);
}

function hasNumbers({ texts }: View): boolean {
  return texts.some((text) => /\d/.test(text));
}

function onePerFamily(samples: Sample[]): Sample[] {
  const familyOf = ({ step }: Sample): string | undefined => step.control?.family;
  return samples.filter((one) => samples.find((other) => familyOf(other) === familyOf(one)) === one);
}

/** `run` has made a change since step `base`. A round trip then changes a number, which it leaves alone without that. */
async function checkTripAgrees(run: Run, base: number, exploration: Exploration, lab: Lab): Promise<Found> {
  const [{ plan, trail }, { element }, before] = [run, run.last, (run.trail.steps[base] as Step).view];
  const redraw = storesIn(trail.steps.slice(base + 1)).length > 0 ? 'reload' : 'action';
  const takeTrip = async (one: Run): Promise<[stale: View, late: View] | undefined> => {
    const stale = await calm(one);
    if (redraw === 'reload') await one.do({ kind: 'reload' });
    return redraw === 'reload' || (await leaveAndReturn(one, exploration)) ? [stale, await calm(one)] : undefined;
  };
  const trip = await takeTrip(run);
  const text = trip && unmovedAmong(renumbered(...trip), before, trip[0]);
  if (!text) return undefined;
  const unchanged = await takeTrip(await Run.start(lab, { ...plan, actions: plan.actions.slice(0, base) }));
  if (!unchanged || unchanged[0].texts.join() !== unchanged[1].texts.join()) return undefined;
  // The trip may have undone the change, or given time to something that the change set going.
  const waited = await Run.start(lab, { ...plan, actions: [...plan.actions, WAIT_FOR_SAVE] });
  const isLate = renumbered(waited.last.view, trip[1]).includes(text) && trip[1].texts.join() !== before.texts.join();
  return isLate ? { what: stale(text, trip[0], redraw), trail, element, other: run.trail } : undefined;
}

/**
 * One row is changed and another is removed, in either order. Both should end on the same numbers.
 * They do not, if the change moves a number only once the removal has it worked out anew.
 */
async function checkOrderAgrees(
  plan: Plan,
  { list, row, base, before }: RowChange,
  exploration: Exploration,
  lab: Lab,
): Promise<Found> {
  const remover = toolsIn(exploration).find(
    (tool) => tool.kind === 'remove' && !tool.isGuessed && listOf(tool, before)?.kind === list.kind,
  );
  const last = list.rows.at(-1);
  if (!remover || !last || last === row) return undefined;
  const removeLast = async (run: Run): Promise<View | undefined> => {
    const now = listOf(remover, await calm(run))?.rows.find(({ title }) => title === last.title);
    return now && (await useOn(run, remover, now)) ? calm(run) : undefined;
  };
  const changeFirst = await Run.start(lab, plan);
  const [{ trail }, { element }, changed] = [changeFirst, changeFirst.last, await calm(changeFirst)];
  const fresh = await removeLast(changeFirst);
  if (!fresh) return undefined;
  const changeLast = await Run.start(lab, { ...plan, actions: plan.actions.slice(0, base) });
  const removed = await removeLast(changeLast);
  await changeLast.do(...plan.actions.slice(base));
  const lagging = await calm(changeLast);
  const at = lagging.texts.indexOf((removed && unmovedAmong(renumbered(lagging, fresh), removed, lagging)) ?? '');
  if (at < 0) return undefined;
  // The same number, as the change alone left it.
  const text = changed.texts[at];
  return text && text === before.texts[at]
    ? { what: stale(text, changed, 'action'), trail, element, other: changeFirst.trail }
    : undefined;
}

/** The first of some texts that a change has left as it was. A time of day is no count. */
function unmovedAmong(texts: readonly string[], before: View, after: View): string | undefined {
  const isCount = (text: string): boolean => !/\d:\d\d/.test(text) && !TIME_AGO.test(text);
  return texts.find(
    (text) => isCount(text) && countOf(text, before) > 0 && countOf(text, before) <= countOf(text, after),
  );
}

/**
 * The first row is added and removed again, and a number stays as it was with the row.
 * It is no total of all times, since adding the row anew leaves it so. Yet it counts, since one more changes it.
 */
async function checkRemovalUndoes({ trail: { screen, seed, steps }, step }: Sample, lab: Lab): Promise<Found> {
  const key = step.control?.key;
  const actions = shortcutTo(steps, key);
  if (actions.length === 0 || actions.length > LONGEST_WAY) return undefined;
  const run = await Run.start(lab, { screen, seed, actions });
  const [empty, add] = [(run.trail.steps.at(-2) as Step).view, moveAt(run.trail.steps, run.trail.steps.length - 1)];
  const added = await calm(run);
  if (!findUsable(added, key) || added.url !== empty.url) return undefined;
  const [removal] = await run.do(step.action);
  const [removed, { trail }] = [await calm(run), run];
  const text = without(removed.texts, empty.texts).find((one) => /\d/.test(one) && countOf(one, added) > 0);
  if (!text || findUsable(removed, key)) return undefined;

  await run.do(...add);
  if ((await calm(run)).texts.join() !== added.texts.join()) return undefined;
  await run.do(...add.map((action) => withOtherWords(action, 1)));
  if (countOf(text, await calm(run)) >= countOf(text, removed)) return undefined;
  return { what: stale(text, removed, 'action'), trail, element: removal?.element, other: run.trail };
}

/** If two screens differ in numbers alone, the texts of the first that do. */
function renumbered(one: View, other: View): string[] {
  const wordingOf = ({ texts }: View): string => maskNumbers(texts.join('\n')).replace(/s\b/g, '');
  return wordingOf(one) === wordingOf(other) ? one.texts.filter((text, at) => text !== other.texts[at]) : [];
}

function stale(text: string, view: View, redraw: Redraw): Staleness {
  return { kind: 'count', text, times: countOf(text, view), redraw };
}

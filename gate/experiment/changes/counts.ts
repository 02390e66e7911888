// Two ways to see that a number has stayed behind its list, without knowing what it counts.
import { REMOVES } from '../../../language/lists.js';
import { WAIT_FOR_SAVE } from '../../record/action.js';
import { findUsable, moveAt, shortcutTo } from '../../record/routes.js';
import { countOf, rowOf } from '../../record/rows.js';
import { maskNumbers, without } from '../../record/text.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import type { Fault } from '../fault.js';
import { calm } from '../forms/entering.js';
import { repeatMove, Run, type Lab } from '../lab.js';
import { storesIn } from '../reload.js';
import { samplesOf, type Sample } from '../sampling.js';
import { withOtherWords } from '../uses.js';
import type { Redraw, Staleness } from './staleness.js';

const MOST = { changes: 3, removers: 2 };
const LONGEST_WAY = 12;

type Found = Fault<Staleness> | undefined;

export async function* countsLeftBehind(exploration: Exploration, lab: Lab): AsyncGenerator<Found> {
  const isStoredInRow = ({ step }: Sample, before: Step): unknown =>
    step.control && step.response === 'shown' && rowOf(step.control, before.view, 2) && storesIn([step]).length > 0;
  for (const sample of onePerFamily(samplesOf(exploration, isStoredInRow)).slice(0, MOST.changes))
    yield checkReloadAgrees(sample, lab);
  const removes = ({ step: { control, view } }: Sample, before: Step): unknown =>
    control && REMOVES.test(control.name) && view.controls.length < before.view.controls.length;
  for (const sample of onePerFamily(samplesOf(exploration, removes)).slice(0, MOST.removers))
    yield checkRemovalUndoes(sample, lab);
}

function onePerFamily(samples: Sample[]): Sample[] {
  const familyOf = ({ step }: Sample): string | undefined => step.control?.family;
  return samples.filter((one) => samples.find((other) => familyOf(other) === familyOf(one)) === one);
}

/** A row is changed and stored. A reload then changes a number, which it leaves alone without that change. */
async function checkReloadAgrees({ trail: way, index }: Sample, lab: Lab): Promise<Found> {
  const run = await repeatMove(lab, way, index, (step) => storesIn([step]).length > 0, { longest: LONGEST_WAY });
  if (!run) return undefined;
  const [{ plan, trail }, { element }, before] = [run, run.last, (run.trail.steps.at(-2) as Step).view];
  const [waited, reloaded] = await run.do(WAIT_FOR_SAVE, { kind: 'reload' });
  if (!waited || !reloaded) return undefined;
  const [text] = renumbered(waited.view, reloaded.view).filter(
    (one) => countOf(one, before) === countOf(one, waited.view),
  );
  if (!text) return undefined;
  const { steps } = await lab.replay({ ...run.plan, actions: run.plan.actions.toSpliced(plan.actions.length - 1, 1) });
  const isSteady = steps.slice(-2).every(({ view }) => view.texts.join() === before.texts.join());
  return isSteady ? { what: stale(text, waited.view, 'reload'), trail, element, other: run.trail } : undefined;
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

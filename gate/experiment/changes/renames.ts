// Edit or Rename asks for new words in a prompt. They must take the place of the old ones.
import { EDITS, RENAMES } from '../../../language/lists.js';
import { markersIn } from '../../record/markers.js';
import { notesOf, type Exploration, type Step } from '../../record/trail.js';
import type { Fault } from '../fault.js';
import { calm } from '../forms/entering.js';
import { repeatMove, type Lab } from '../lab.js';
import { samplesOf } from '../sampling.js';
import { isSameScreen, offersToSave, type Staleness } from './staleness.js';

const MOST_RENAMES = 2;

export async function* lostRenames(exploration: Exploration, lab: Lab): AsyncIterable<Fault<Staleness>> {
  const samples = samplesOf(exploration, ({ step }) => unshownEditIn(step));
  for (const { trail, index } of samples.slice(0, MOST_RENAMES)) {
    const run = await repeatMove(lab, trail, index, (step) => unshownEditIn(step) !== undefined);
    const what = run && unshownEditIn(run.last);
    if (!run || !what) continue;
    const [{ element, control }, earlier] = [run.last, run.trail.steps.slice(0, -1)];
    const before = (earlier.at(-1) as Step).view;
    if (isSameScreen(before, await calm(run)) && !offersToSave(before, control))
      yield { what, trail: run.trail, element, other: { ...run.trail, steps: earlier } };
  }
}

/** The page took the answer without a word, and does not show it. */
function unshownEditIn(step: Step): Staleness | undefined {
  const { action, control, view, requests } = step;
  const name = control?.name || (control?.icon ?? '');
  const [prompt, ...others] = notesOf([step], 'dialog');
  const [text] = markersIn((action.kind === 'click' && action.answer) || '');
  if (!text || !prompt?.edited || others.length > 0 || requests.length > 0) return undefined;
  const isLost = (EDITS.test(name) || RENAMES.test(name)) && !markersIn(view.texts.join()).includes(text);
  return isLost ? { kind: 'unedited', text, old: prompt.edited } : undefined;
}

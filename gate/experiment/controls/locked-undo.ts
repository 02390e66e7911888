// Undo is disabled until there is something to take back. One that no change on the page enables is dead.
import { ONLY_UNDOES } from '../../../language/words.js';
import { BOARD, isUsable, peersOf } from '../../record/controls.js';
import { without } from '../../record/text.js';
import { allSteps, type Exploration, type Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import { calm } from '../forms/entering.js';
import { repeatMove, type Lab } from '../lab.js';
import { samplesOf, type Sample } from '../sampling.js';
import { replacesContent } from './inverses.js';
import type { Failure } from './outcome.js';
import { usesByControl } from './uses.js';

const FEWEST_CHANGES = 3;
const SHARE_THAT_WORKED = 2 / 3;

export async function* lockedUndo(exploration: Exploration, lab: Lab): AsyncGenerator<Failure> {
  const sights = allSteps(exploration).flatMap(({ view }) => view.controls.filter(isUndo));
  const [undo] = sights;
  if (!undo || sights.some(({ disabled }) => !disabled) || !isWellTried(exploration)) return;
  const offersUndo = ({ view }: Step): boolean => view.controls.some(isUndo);
  const changes = samplesOf(
    exploration,
    ({ trail, index, step }) =>
      step.control?.kind === 'button' && offersUndo(step) && replacesContent(trail.steps, index),
  );
  const [change] = changes;
  if (!change || changes.length < FEWEST_CHANGES) return;
  const run = await repeatMove(lab, change.trail, change.index, ({ changed }) => changed);
  const step = run?.last;
  const { controls = [] } = run ? await calm(run) : {};
  if (run && controls.some((one) => isUndo(one) && one.disabled))
    yield [run, { fault: 'locked', step, inverse: undo.name }];
}

function isUndo({ kind, name }: Control): boolean {
  return kind === 'button' && ONLY_UNDOES.test(name);
}

/** Most buttons have worked, and a piece has moved if there is a board. Whether one has on a canvas cannot be told. */
function isWellTried(exploration: Exploration): boolean {
  const views = allSteps(exploration).map(({ view }) => view);
  const isUnreadable = ({ takesFiles, controls }: View): boolean =>
    takesFiles || controls.some(({ kind }) => kind === 'surface');
  const hasBoard = views.some((view) => view.controls.some((one) => isPiece(one, view)));
  const movesPieces = ({ step: { control, view } }: Sample, before: Step): boolean =>
    !!control && isPiece(control, view) && without(namesOn(control, view), namesOn(control, before.view)).length > 1;
  if (
    exploration.ranOutOf ||
    views.some(isUnreadable) ||
    (hasBoard && samplesOf(exploration, movesPieces).length === 0)
  )
    return false;
  const sortsOf = (controls: Control[]): number =>
    new Set(controls.flatMap((one) => (one.kind === 'button' && isUsable(one) ? one.sort : []))).size;
  const worked = [...usesByControl(exploration).values()].flat().flatMap((use) => (use.worked ? use.control : []));
  return sortsOf(worked) >= sortsOf(views.flatMap(({ controls }) => controls)) * SHARE_THAT_WORKED;
}

function isPiece(control: Control, view: View): boolean {
  const isWorded = /\p{L}{2}/u.test(control.name) && !/\d/.test(control.name);
  return control.kind === 'box' || (!isWorded && peersOf(control, view).length >= BOARD);
}

function namesOn(piece: Control, view: View): string[] {
  return peersOf(piece, view).map(({ place, name }) => `${place} ${name}`);
}

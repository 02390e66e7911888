// Makes a write fail, and holds what the page then says against what it says when the write works.
import { claimOf } from '../../../language/claims.js';
import { AWAITS, CONFIRMS_CHANGE, DENIES } from '../../../language/forms.js';
import { WAIT_FOR_SAVE, type Action } from '../../record/action.js';
import { admitsFailure, answerAt, answersIn, isOnlyOutcome } from '../../record/claims.js';
import { maskNumbers } from '../../record/text.js';
import { notesOf, type PageRequest, type Step, type Trail } from '../../record/trail.js';
import { contentOf, differences } from '../compare.js';
import { repeatMove, type Lab } from '../lab.js';
import { storesIn, writesIn } from './reload.js';
import { branch } from '../sampling.js';

const TROUBLES = { refused: { sabotage: 'request-fails' }, dropped: { drops: true } } as const;

export interface HiddenFailure {
  /** `itself` is a write that failed with no help from the gate. */
  how: keyof typeof TROUBLES | 'itself';
  write: PageRequest;
  answer: string;
  failing: Trail;
  /** The index of the step that writes. */
  at: number;
  doubt?: 'other' | 'local' | 'retry';
}

/** Of the move that ends at a step, which writes. */
export async function findHiddenFailure(trail: Trail, index: number, lab: Lab): Promise<HiddenFailure | undefined> {
  const asItIs = await repeatMove(lab, trail, index, (step) => writesIn(step).length > 0);
  const action = asItIs?.plan.actions.at(-1);
  if (!asItIs || !action) return undefined;
  const [{ plan }, writes] = [asItIs, writesIn(asItIs.last)];
  const at = plan.actions.length;
  const isBlocked = writes.some(({ blocked }) => blocked);
  const failsByItself = !isBlocked && writes.every(({ failure }) => failure);
  // In the wait the page may take its answer back, or write again.
  const runWith = async (change: Pick<Action, 'sabotage' | 'drops'>): Promise<Trail> =>
    (await branch(lab, plan, -1, { ...action, ...change }, { ...WAIT_FOR_SAVE, ...change })).trail;
  if (!isBlocked) await asItIs.do(WAIT_FOR_SAVE);
  const isMadeUp = isBlocked || failsByItself;
  const working = isMadeUp ? await runWith({ sabotage: 'request-works' }) : asItIs.trail;

  for (const how of failsByItself ? (['itself'] as const) : (['refused', 'dropped'] as const)) {
    if (how !== 'itself' && !answerAt(working.steps, at)) break;
    const failing = how === 'itself' ? asItIs.trail : await runWith(TROUBLES[how]);
    const found = compare(working, failing, at);
    if (!found) continue;
    const [step, wait] = failing.steps.slice(at) as [Step, Step];
    // The made-up success has an empty body. A page that read it may have been put off by that in both runs.
    const isUntested = isMadeUp && !found.isClaim && notesOf(working.steps.slice(at), 'body-read').length > 0;
    if (isUntested && isBlocked) return undefined;
    const { write, answer, isClaim } = found;
    const isAboutIt =
      isClaim || isOnlyOutcome(failing.steps, at) || step.control?.form !== undefined || write.carries?.length;
    const explanation = how === 'itself' ? undefined : explanationOf(found, step, wait);
    // An app that is made to work offline rightly says nothing of the network.
    if (explanation && how === 'dropped') return undefined;
    return { how, write, answer, failing, at, doubt: !isAboutIt || isUntested ? 'other' : explanation };
  }
  return undefined;
}

/** Whether two runs show the same, step by step. */
export function saysTheSame(one: readonly Step[], other: readonly Step[]): boolean {
  return differences(one, other, saidIn).length === 0;
}

interface Unchanged {
  write: PageRequest;
  answer: string;
  /** Its words say that it went well. */
  isClaim: boolean;
}

function compare(working: Trail, failing: Trail, at: number): Unchanged | undefined {
  const [good, bad] = [working.steps.slice(at), failing.steps.slice(at)];
  const [step, wait] = bad;
  const write = step && writesIn(step).find(({ failure }) => failure);
  if (!step || !wait || !write || good.length !== bad.length || bad.some(admitsFailure)) return undefined;
  const wording = answerAt(failing.steps, at);
  if (!wording) return undefined;
  const claim = claimOf(wording) ? wording : confirmationIn(step, wait);
  const didCopy = notesOf([step], 'effect').some(({ what }) => what === 'copy');
  if (didCopy && claimOf(wording)?.deed === 'copy') return undefined;
  if (!saysTheSame(good, bad) && !(claim && isLeftStanding(claim, good, bad))) return undefined;
  return { write, answer: claim ?? wording, isClaim: claim !== undefined };
}

/** Such as "Item added". A heading or a badge may have those words too, but it stays, and comes with other texts. */
function confirmationIn(step: Step, wait: Step): string | undefined {
  const answers = answersIn(step);
  return answers.find(
    (text) =>
      CONFIRMS_CHANGE.test(text) &&
      !DENIES.test(text) &&
      !AWAITS.test(text) &&
      (answers.length === 1 || !wait.view.texts.includes(text)),
  );
}

/** A list that is loaded anew differs after a failure. The claim still stands if it shows as long, and nothing else is said. */
function isLeftStanding(claim: string, good: readonly Step[], bad: readonly Step[]): boolean {
  const usual = new Set(good.flatMap((step) => [...step.view.texts, ...wordsIn(step)]).map(maskNumbers));
  const shows = ({ view }: Step): boolean => view.texts.includes(claim);
  return (
    good.flatMap(answersIn).includes(claim) &&
    bad.flatMap(wordsIn).every((text) => usual.has(maskNumbers(text))) &&
    bad.map(shows).join() === good.map(shows).join()
  );
}

function explanationOf({ write, answer }: Unchanged, step: Step, wait: Step): HiddenFailure['doubt'] {
  const holdsIt = ({ value }: { value: string | null }): boolean =>
    value !== null && (write.carries ?? []).every((marker) => value.includes(marker));
  if (claimOf(answer)?.deed !== 'send' && storesIn([step]).some(holdsIt)) return 'local';
  return writesIn(wait).some(({ url }) => url === write.url) ? 'retry' : undefined;
}

function wordsIn(step: Step): string[] {
  return [...step.texts, ...notesOf([step], 'dialog').map(({ text }) => text)];
}

function saidIn(step: Step): string[] {
  return [...contentOf(step.view), ...answersIn(step)];
}

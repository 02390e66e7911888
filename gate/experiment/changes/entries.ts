// Follows a word that a form has taken to where it should show.
import { arrivalOf } from '../../record/routes.js';
import { AWAITS, CONFIRMS, GOES_ON, PASSWORD, SAVES } from '../../../language/forms.js';
import { say } from '../../../language/say.js';
import { WAIT_FOR_CALM, type Action } from '../../record/action.js';
import { isSearch } from '../../record/controls.js';
import { markersIn } from '../../record/markers.js';
import { listsIn } from '../../record/rows.js';
import { notesOf, type Exploration, type Step, type Trail } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import type { Fault } from '../fault.js';
import { calm, enterAgain, fillInMarked, resume, shows, type MarkedForm } from '../forms/entering.js';
import { confirmationIn, fieldIn, prefilledAmong, type Submission } from '../forms/submissions.js';
import type { Lab, Run } from '../lab.js';
import { postsAndRedirects } from '../saving/plain-forms.js';
import { purposeOf } from './purpose.js';
import { baseOf } from './row-changes.js';
import { isAsBefore, isSameScreen, isUncovered, offersToSave, type Staleness } from './staleness.js';
import { goBackTo, hasOtherViews, leaveAndReturn, lookFor } from './tour.js';

type Found = Promise<Omit<Fault<Staleness>, 'element'> | undefined>;

/** A form that has just been taken, and what is known of it. */
interface Entered {
  form: MarkedForm;
  run: Run;
  lab: Lab;
  exploration: Exploration;
  /** The steps up to the one that opened the form, and those from its submit on. */
  earlier: Step[];
  answer: Step[];
  isThere: (view: View) => boolean;
  /** The visit until just before the submit. */
  filled: Trail;
}

export async function followEntry(
  submission: Submission,
  exploration: Exploration,
  lab: Lab,
): Promise<Fault<Staleness> | undefined> {
  if (submission.entries.some(({ field }) => PASSWORD.test(`${field.type} ${field.hint}`))) return undefined;
  const form = await fillInMarked(submission, lab);
  if (!form) return undefined;
  const run = await resume(form, lab);
  const view = await calm(run);
  const answer = run.trail.steps.slice(form.steps.length);
  const leaves = notesOf(answer, 'effect').some(({ what }) => /download|copy|print|window|leave/.test(what));
  if (run.isOver || leaves || answer.some((step) => step.loaded && !postsAndRedirects(step))) return undefined;

  const isHeldBy = ({ key, name, field }: Control): boolean =>
    key !== form.main.key && markersIn([name, field?.value, field?.options].join()).includes(form.marker);
  // A toast that quotes the entry stays for as long as the mouse rests on it.
  const toasts = answer.flatMap(({ texts }) => texts).filter((text) => CONFIRMS.test(text));
  const isThere = (one: View): boolean =>
    shows(form.marker, { ...one, texts: one.texts.filter((text) => !toasts.includes(text)) }) ||
    one.controls.some(isHeldBy);
  const opened = arrivalOf(form.main, form.steps, true);
  // The screens as they last were: an entry that was made on the way must not count as this one's doing.
  const earlier = form.steps.filter((step, index) => index <= opened || !isThere(step.view));
  const filled = { ...run.trail, steps: form.steps };
  const entered = { form, run, lab, exploration, earlier, answer, isThere, filled };
  const said = [...answer.flatMap(({ texts }) => texts), ...notesOf(answer, 'dialog').map(({ text }) => text)];
  if (said.some((text) => AWAITS.test(text)) && !isThere(view)) return undefined;
  const found = await (isThere(view) ? checkItStays : form.replaces ? checkUnshownEdit : checkUnshownEntry)(entered);
  return found && { ...found, element: answer[0]?.element };
}

/** It must outlast a visit to another screen, and an edit must reach the list that led to it. */
async function checkItStays({ form, run, exploration, earlier, answer, isThere }: Entered): Found {
  const [other, { view }] = [run.trail, run.last];
  const [said, old] = [confirmationIn(answer), form.replaces];
  const isInRow = listsIn(view).some(({ rows }) => rows.some(({ title }) => title.includes(form.marker)));
  // A form that is still filled in shows a result or a preview, and one that led on may be a step of a longer one.
  if (!old && !isInRow) return undefined;
  // Such as a tag or a guest that is added to a longer form, which has yet to be handed in.
  const isOthers = (one: Control): boolean =>
    one.kind === 'text' && !isSearch(one) && !form.entries.some(({ key }) => key === one.key);
  const isDraft = offersToSave(view, answer[0]?.control) || view.controls.some(isOthers);
  if (!said && isDraft) return undefined;
  const isStale = (now: View, steps = earlier): boolean => !isThere(now) && isAsBefore(now, steps);
  // A longer form begins anew at its first step, which is another screen at the same address.
  const home = earlier.filter((step) => step.view.url === view.url && isUncovered(step.view)).slice(old ? 0 : -1);
  if ((await leaveAndReturn(run, exploration)) && isStale(run.last.view, home) && isStale(await calm(run), home)) {
    const { trail } = run;
    if (!old && (await lookFor(run, isThere, exploration))) return undefined;
    return {
      what: { kind: 'undone', text: form.marker, answer: said },
      trail,
      other,
      doubt: isDraft || !(said ?? old) ? say.findings.staleViewDoubts.draft : undefined,
    };
  }
  const list = earlier.findLast(
    (step) =>
      old &&
      step.view.url !== view.url &&
      listsIn(step.view).some(({ rows }) => rows.some(({ names }) => names.includes(old))),
  );
  // The other list may show a namesake of the row that was edited.
  if (!old || !list || isDraft || view.texts.includes(old) || !(await goBackTo(run, list.view.url))) return undefined;
  return isStale(await calm(run))
    ? { what: { kind: 'unedited', text: form.marker, old }, trail: run.trail, other }
    : undefined;
}

async function checkUnshownEdit({ form, run, earlier, answer: [submit], filled }: Entered): Found {
  const [{ trail }, { view }, old = ''] = [run, run.last, form.replaces];
  const saves = submit?.action.kind === 'press' || SAVES.test(submit?.control?.name ?? '');
  if (!saves) return undefined;
  const isStale = (view.texts.includes(old) && isAsBefore(view, earlier)) || (await holdsOldText(run, form));
  return isStale ? { what: { kind: 'unedited', text: form.marker, old }, trail, other: filled } : undefined;
}

/** Other fields of an edit may have reached the screen. So its form is opened once more, to see what it holds. */
async function holdsOldText(run: Run, { plan, steps, main, replaces = '' }: MarkedForm): Promise<boolean> {
  const { at = 0 } = prefilledAmong([main], steps) ?? {};
  const base = baseOf(steps, at);
  const opening = plan.actions.slice(base, at);
  if (!run.last.view.texts.includes(replaces) || opening.length === 0) return false;
  const reopened = await run.do(...opening);
  const was = fieldIn((steps[at] as Step).view, main)?.field.value;
  return reopened.every(({ done }) => done) && fieldIn(run.last.view, main)?.field.value === was;
}

async function checkUnshownEntry(entered: Entered): Found {
  const { form, run, lab, exploration, earlier, answer, isThere, filled } = entered;
  const [trail, { view }] = [run.trail, run.last];
  const isSent = answer.some(({ requests }) => requests.some(({ carries }) => carries?.includes(form.marker)));
  const isStored = notesOf(answer, 'store').some(({ value }) => value?.includes(form.marker));
  const purpose = purposeOf(form, answer, exploration);
  const isKnownScreen = earlier.some((step) => step.view.url === view.url);
  if (view.hasOpaqueParts || opensAnotherForm(form, view)) return undefined;

  let late;
  if (purpose) {
    const door = await lookFor(run, isThere, exploration);
    if (door) return run.last.view.url === view.url ? checkItLags(entered, run, [door]) : undefined;
  }
  if (isSent || isStored) late = await checkItLags(entered, await resume(form, lab), [{ kind: 'reload' }], true);
  if (isKnownScreen) late ??= await checkItLags(entered, await resume(form, lab), [], true);
  if (late ?? !purpose) return late;

  if (isKnownScreen && !isAsBefore(view, earlier)) return undefined;
  const tour = run.trail.steps.slice(trail.steps.length);
  if (await changesAScreen(entered, tour)) return undefined;
  const isSure = purpose === 'adds' && isKnownScreen;
  const isFiltered = hasOtherViews(view, [...tour, ...form.steps], form.main.form);
  const doubt = isSent
    ? say.findings.staleViewDoubts.server
    : isFiltered
      ? say.findings.staleViewDoubts.filter
      : isSure
        ? undefined
        : say.findings.staleViewDoubts.unmeant;
  return { what: { kind: 'unlisted', text: form.marker }, trail, other: filled, doubt };
}

/** The next step of a longer form. */
function opensAnotherForm({ steps }: MarkedForm, { controls }: View): boolean {
  const known = new Set(steps.flatMap(({ view }) => view.controls.map(({ key }) => key)));
  return controls.some(({ key, kind, name }) => !known.has(key) && kind === 'button' && GOES_ON.test(name));
}

/**
 * The entry shows after `redraw`. So does a second one, which did not show beside it before that.
 * A filter or another page of the list would have hidden both. With no actions, the next entry is what redraws.
 */
async function checkItLags({ form, isThere }: Entered, run: Run, redraw: Action[], isDue = false): Found {
  const redo = async (): Promise<View> => {
    await (redraw.length > 0 ? run.do(...redraw) : enterAgain(run, form));
    return calm(run);
  };
  if (isDue && !isThere(await redo())) return undefined;
  const text = await enterAgain(run, form);
  const [view, { trail }] = [await calm(run), run];
  const isListed = listsIn(view).some(({ rows }) =>
    rows.some(({ texts }) => markersIn(texts.join()).includes(form.marker)),
  );
  if (
    !text ||
    shows(text, view) ||
    !(isListed || (redraw[0]?.kind === 'reload' && isThere(view))) ||
    !shows(text, await redo())
  )
    return undefined;
  const what = { kind: 'late-entry', text, redraw: redraw[0]?.kind === 'reload' ? 'reload' : 'action' } as const;
  return shows(form.marker, run.last.view) ? { what, trail, other: run.trail } : undefined;
}

/** A list may show the entry without its words. So the same tour is made with no form handed in. */
async function changesAScreen({ form, lab }: Entered, tour: readonly Step[]): Promise<boolean> {
  if (tour.length === 0) return false;
  const opened = arrivalOf(form.main, form.steps, true);
  const isOwnPage = form.steps[opened]?.view.url !== form.steps[opened - 1]?.view.url;
  const way = [...form.plan.actions.slice(0, isOwnPage ? opened : opened - 1), WAIT_FOR_CALM];
  const { steps } = await lab.replay({ ...form.plan, actions: [...way, ...tour.map(({ action }) => action)] });
  return steps.slice(way.length + 1).some(({ view, done }, index) => {
    const twin = tour[index] as Step;
    return done && twin.done && view.url === twin.view.url && !isSameScreen(view, twin.view);
  });
}

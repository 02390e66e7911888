// Enters text that can be followed, once or again and again.
import { WAIT_FOR_CALM, type Action } from '../../record/action.js';
import { LATIN_MARKERS, markersIn, SPARE_MARKERS } from '../../record/markers.js';
import { arrivalOf, findUsable } from '../../record/routes.js';
import type { Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { Run, type Lab } from '../lab.js';
import * as forms from './submissions.js';

/** In this order they are sorted neither as numbers nor as texts, and no one of them stays in its place. */
const NUMBERS = [25, 9, 100, 3];

export interface MarkedForm extends forms.Form {
  /** The field that holds the marker. */
  main: forms.Entry;
  marker: string;
  /** For an edit, the text that the marker replaces. */
  replaces?: string;
}

function takesWords({ field }: forms.Entry): boolean {
  return /^(text|textarea|editable)$/.test(field.type) && !field.pattern && /^[\p{L}\s,.'-]+$/u.test(field.value);
}

export function unusedMarker(steps: readonly Step[]): string | undefined {
  const used = new Set(steps.flatMap(({ view }) => markersIn([...view.texts, ...view.values].join())));
  return [...LATIN_MARKERS, ...SPARE_MARKERS].find((marker) => !used.has(marker));
}

/** Fills a form in so that one field holds a word which shows nowhere else. */
export async function fillInMarked(submission: forms.Submission, lab: Lab): Promise<MarkedForm | undefined> {
  let marked: Pick<MarkedForm, 'main' | 'marker' | 'replaces'> | undefined;
  const form = await forms.fillIn(submission, lab, (entries, steps) => {
    const edited = forms.prefilledAmong(entries, steps);
    const main = edited?.entry ?? entries.find(takesWords) ?? entries.find(({ field }) => markersIn(field.value)[0]);
    const opened = main ? arrivalOf(main, steps, true) : 0;
    const wasShown = (marker: string): boolean =>
      steps.slice(0, opened + 1).some(({ view }) => view.texts.join().includes(marker));
    const typed = markersIn(main?.field.value ?? '').find((one) => !edited && !wasShown(one));
    const marker = typed ?? unusedMarker(steps);
    marked = main && marker ? { main, marker, replaces: edited?.text } : undefined;
    return marked && !typed ? [forms.fill(marked.main, marked.marker)] : [];
  });
  return form && marked && { ...form, ...marked };
}

/** A run that stands just after the form was taken. */
export function resume({ plan, accepted }: forms.Form, lab: Lab): Promise<Run> {
  return Run.start(lab, { ...plan, actions: accepted.steps.slice(1).map(({ action }) => action) });
}

export function shows(marker: string, { texts }: View): boolean {
  return texts.some((text) => markersIn(text).includes(marker));
}

/** Lets a toast go, so that it is not taken for a row. */
export async function calm(run: Run): Promise<View> {
  if (run.last.view.timers && !run.isOver && run.last.action.kind !== 'wait') await run.do(WAIT_FOR_CALM);
  return run.last.view;
}

/** Makes one more entry, and returns its marker if the form took it. */
export async function enterAgain(run: Run, form: MarkedForm, count = 0): Promise<string | undefined> {
  const marker = unusedMarker(run.trail.steps);
  const opened = arrivalOf(form.main, form.steps, true);
  const opener = form.plan.actions[opened - 1];
  if (opener && !findUsable(run.last.view, form.main.key)) await run.do(opener);
  if (!marker || run.isOver || !findUsable(run.last.view, form.main.key)) return undefined;

  const choices = form.plan.actions.slice(opened).filter(isChoice(form));
  const fills = form.entries.flatMap((entry) => {
    const value = entry.key === form.main.key ? marker : otherValue(entry, count, marker);
    return value ? forms.fill(entry, value) : [];
  });
  await run.do(...choices, ...fills);
  const { view } = run.last;
  const entries = forms.entriesIn(view, form.entries);
  return forms.isTaken(entries, view, await forms.handIn(run, entries, form.submit)) ? marker : undefined;
}

/** Of a way that leads through the form twice, only the choices are wanted. */
function isChoice({ submit }: MarkedForm): (action: Action) => boolean {
  return (action) => action.kind !== 'fill' && JSON.stringify(action) !== JSON.stringify(submit);
}

function otherValue({ field }: forms.Entry, count: number, marker: string): string {
  const { type, value, min = -Infinity, max = Infinity, step = 1 } = field;
  const number = NUMBERS[count % NUMBERS.length] ?? 0;
  if (value.includes('@')) return value.replace(/^[^@]*/, `user${marker.charCodeAt(0)}${count}`);
  const fits = number >= Number(min) && number <= Number(max) && !(Number(step) > 1);
  return type === 'number' && value && fits ? String(number) : value;
}

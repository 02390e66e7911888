import { PROBE_BINDING } from '../record/protocol.js';
import { hash } from '../record/text.js';
import type { Effect, Note } from '../record/view.js';
import { real } from './patch.js';

const MOST_NOTES = 300;
const notes = new Map<string, Note>();
let isBackground = false;
let outputs = 0;

/** While a timer runs that the present action did not set, what the page does is not known to follow from that. */
export function setBackground(on: boolean): void {
  isBackground = on;
}

/** Keeps the last note on each subject, so that a page that saves on every frame stays cheap. */
export function note(entry: Note): void {
  const subject = subjectOf(entry);
  const earlier = notes.get(subject);
  if (!earlier && notes.size >= MOST_NOTES) return;
  if (earlier?.kind === 'read') return;
  if (earlier?.kind === 'store' && entry.kind === 'store' && entry.same) return;
  notes.set(subject, isBackground && (!earlier || earlier.background) ? { ...entry, background: true } : entry);
}

export function noteEffect(what: Effect): void {
  note({ kind: 'effect', what });
}

/** A value that the page hands to the browser, and that no screen shows. */
export function noteOutput(value: string | number): void {
  outputs = hash(String(value), outputs);
}

export function takeOutputs(): number {
  const taken = outputs;
  outputs = 0;
  return taken;
}

export function takeNotes(): Note[] {
  const taken = [...notes.values()];
  notes.clear();
  return taken;
}

/** A document that is about to go cannot be asked any more, so it sends what it has. */
export function sendNotes(): void {
  const send = Reflect.get(window, PROBE_BINDING) as ((json: string) => void) | undefined;
  if (notes.size > 0) send?.(real.stringify(takeNotes()));
}

function subjectOf(entry: Note): string {
  if ('key' in entry) return `${entry.kind} ${entry.key}`;
  if (entry.kind === 'days') return entry.kind;
  return entry.kind === 'flood' ? `flood ${entry.what}` : real.stringify(entry);
}

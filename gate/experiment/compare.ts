// What a step showed and did, as a list of facts, and how two runs differ in them.
import { maskNumbers, without } from '../record/text.js';
import { shortUrl, type Step } from '../record/trail.js';
import type { Note, Snapshot } from '../record/view.js';

/** What can be read on the screen. */
export function contentOf({ texts, values }: Snapshot): string[] {
  return [...texts.map((text) => `text ${text}`), ...values.map((value) => `value ${value}`)];
}

export function screenOf(snapshot: Snapshot): string[] {
  const { url, paint, drawing } = snapshot;
  return [
    ...contentOf(snapshot),
    `address ${shortUrl(url).replace(/[#?]$/, '')}`,
    `paint ${paint}`,
    `drawing ${drawing}`,
  ];
}

export function factsOf({ view, texts, notes, requests, errors, done, hang }: Step): string[] {
  return [
    ...screenOf(view),
    ...texts.map((text) => `appeared ${text}`),
    ...notes.filter(isDeed).map((note) => `${note.kind} ${JSON.stringify({ ...note, background: undefined })}`),
    ...requests
      .filter(({ type }) => /fetch|xhr/.test(type))
      .map(({ method, url }) => `request ${method} ${shortUrl(url)}`),
    ...errors.filter(({ kind }) => kind === 'uncaught').map(({ message }) => `error ${message}`),
    ...(done && !hang ? [] : ['not done']),
  ];
}

export function isStoring(fact: string): boolean {
  return fact.startsWith('store ');
}

/** Whether the page did something by it that a user gets the good of. To be asked "Are you sure?" is not yet that. */
export function isDeed(note: Note): boolean {
  if (note.kind === 'store') return !note.same;
  return note.kind === 'dialog' ? note.type !== 'confirm' : /^(effect|missing-device|failed)$/.test(note.kind);
}

/** The facts that only one of two runs has, step by step. */
export function differences(one: readonly Step[], other: readonly Step[], describe = factsOf): string[] {
  if (one.length !== other.length) return ['ended early'];
  return one.flatMap((step, index) => {
    const twin = other[index] as Step;
    const [mine, theirs] = [describe(step), describe(twin)];
    // With the same markup, styles differ only by a hover or a focus ring.
    const isRestyled = step.view.look !== twin.view.look && step.view.markup !== twin.view.markup;
    const counts = (fact: string): boolean => isRestyled || !fact.startsWith('paint');
    return [...without(mine, theirs), ...without(theirs, mine)].filter(counts);
  });
}

/** `noise` is how two runs of the same steps differ. */
export function withoutNoise(found: readonly string[], noise: readonly string[]): string[] {
  const noisy = new Set(noise.map(maskNumbers));
  return found.filter((fact) => !noisy.has(maskNumbers(fact)));
}

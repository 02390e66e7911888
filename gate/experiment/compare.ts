// What a step showed and did, as a list of facts, and how two runs differ in them.
import { maskNumbers, without } from '../record/text.js';
import { isDeed, shortUrl, type Step } from '../record/trail.js';
import type { Snapshot } from '../record/view.js';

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

/** The facts that only one of two runs has, step by step. */
export function differences(one: readonly Step[], other: readonly Step[], describe = factsOf): string[] {
  if (one.length !== other.length) return ['ended early'];
  return one.flatMap((step, index) => {
    const twin = other[index] as Step;
    const [mine, theirs] = [describe(step), describe(twin)];
    // With the same markup and style sheets, styles differ only by a hover or a focus ring.
    const [view, twinView] = [step.view, twin.view];
    const hasOtherSheets = !!view.sheets && !!twinView.sheets && view.sheets !== twinView.sheets;
    const isRestyled = (view.look !== twinView.look && view.markup !== twinView.markup) || hasOtherSheets;
    const counts = (fact: string): boolean => isRestyled || !fact.startsWith('paint');
    return [...without(mine, theirs), ...without(theirs, mine)].filter(counts);
  });
}

/** `noise` is how two runs of the same steps differ. */
export function withoutNoise(found: readonly string[], noise: readonly string[]): string[] {
  const noisy = new Set(noise.map(maskNumbers));
  return found.filter((fact) => !noisy.has(maskNumbers(fact)));
}

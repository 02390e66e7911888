// What can be read at a step, counted as a generated test counts it.
import { notesOf, type Step } from './trail.js';

export function fieldValuesAt({ view }: Step): string[] {
  return view.controls.flatMap(({ kind, field }) => (kind === 'text' && field?.value ? field.value : []));
}

/** The texts on the screen and in dialogs. */
export function saidAt(step: Step): string[] {
  const dialogs = notesOf([step], 'dialog').filter(({ type }) => type !== 'confirm');
  return [...step.view.texts, ...dialogs.map(({ text }) => text)];
}

export function readableAt(step: Step): string[] {
  return [...saidAt(step), ...fieldValuesAt(step)];
}

/** Where it is only a part of `unless`, it does not count. */
export function timesIn(texts: readonly string[], text: string, unless?: string): number {
  const all = texts.join('\n');
  return (unless ? all.replaceAll(unless, '') : all).split(text).length - 1;
}

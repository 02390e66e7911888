// The files that the gate made up for a page, and what may have come of them.
import { isMadeUp } from './files.js';
import type { Step } from './trail.js';

/** Formats whose columns and keys only the app knows. */
const STRUCTURED = /\.([ct]sv|json|xml|ya?ml|xlsx|zip|txt|log)$/;

export function madeUpIn(steps: readonly Step[]): string[] {
  return steps.flatMap(({ files = [] }) => files.filter(isMadeUp).map(({ name }) => name));
}

/** The page has had a file of made-up data, so what it lacks or shows as `undefined` may come from that. */
export function hadMadeUpData(steps: readonly Step[]): boolean {
  return madeUpIn(steps).some((name) => STRUCTURED.test(name));
}

/** A step threw on a page that had taken in made-up data, so it tells nothing of its own control. */
export function crashesOnMadeUpData(steps: readonly Step[], index: number): boolean {
  return !!steps[index]?.errors.some(({ kind }) => kind === 'uncaught') && hadMadeUpData(steps.slice(0, index));
}

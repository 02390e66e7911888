import { describeElement } from '../record/describe.js';
import { excerpt } from '../record/text.js';
import { notesOf, type Step } from '../record/trail.js';
import type { Control } from '../record/view.js';

const MOST_LISTED = 20;

/** The page at a fault, in words, for whoever mends it without a browser. */
export interface PageState {
  controls: string[];
  /** The texts that came up last on the way. */
  texts: string[];
  /** What the page had put in storage by then. */
  stored: Record<string, string | null>;
}

export function stateAfter(steps: readonly Step[]): PageState {
  const stored = notesOf(steps, 'store').slice(-MOST_LISTED);
  return {
    controls: (steps.at(-1)?.view.controls ?? []).slice(0, MOST_LISTED).map(describeControl),
    texts: [...new Set(steps.flatMap(({ texts }) => texts))].slice(-MOST_LISTED).map((text) => excerpt(text, 100)),
    stored: Object.fromEntries(stored.map(({ key, value }) => [excerpt(key, 80), value && excerpt(value, 200)])),
  };
}

function describeControl(control: Control): string {
  const { disabled, covered, field } = control;
  const marks = [disabled && 'disabled', covered && 'covered', field && `holds "${excerpt(field.value, 60)}"`];
  return [describeElement(control), ...marks.filter(Boolean)].join(', ');
}

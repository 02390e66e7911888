// How much of the page the exploration reached.
import { distinct, eachLanguage, type Text } from '../../language/text.js';
import { withTranslations, type Translated } from '../../language/translations.js';
import type { WriteSummary } from '../driver/write-log.js';
import { nameElement } from '../record/describe.js';
import { stepText } from '../record/describe-step.js';
import { excerpt, maskNumbers } from '../record/text.js';
import type { Exploration, Trail } from '../record/trail.js';
import type { Control } from '../record/view.js';
import { stateOf } from './novelty.js';

const MOST_NAMED = 20;

/** Only a running app has `writes` and `avoided`. */
export interface Coverage extends Partial<WriteSummary>, Translated<{ notReached: string[] }> {
  actions: number;
  states: number;
  controls: { found: number; tried: number };
  /** The distinct screens, and those of them that were looked at at every width. Absent if the rules on looks are off. */
  screens?: { found: number; swept: number };
  /** The share of the page's script text that ran, from 0 to 1. Null without scripts, or with a large framework. */
  code: number | null;
  /** The budget ended while there were still things to try. */
  outOfBudget: boolean;
  /** Controls that were seen but never used, the first 20. */
  notReached: string[];
}

/** `share` is how much of the page's code ran. */
export function summarise({ trails, looks, ranOutOf }: Exploration, share: number | undefined): Coverage {
  const steps = trails.flatMap((trail) => trail.steps);
  const idOf = ({ key }: Control): string => maskNumbers(key);
  const views = [...new Set(steps.map(({ view }) => view.controls))];
  const found = new Map(views.flat().map((control) => [idOf(control), control]));
  const tried = steps.flatMap(({ control, done }) => (control && done ? control : []));
  const [triedIds, triedSorts] = [new Set(tried.map(idOf)), new Set(tried.map(({ sort }) => sort))];
  // One row of a list stands for the others, so what has no such stand-in is named first.
  const untried = [...found.values()]
    .filter((control) => !triedIds.has(idOf(control)))
    .sort((a, b) => Number(triedSorts.has(a.sort)) - Number(triedSorts.has(b.sort)));
  return {
    actions: steps.filter(({ done }) => done).length,
    states: new Set(steps.map(({ view }) => stateOf(view))).size,
    controls: { found: found.size, tried: triedIds.size },
    ...(looks && { screens: { found: looks.swept + looks.missed, swept: looks.swept } }),
    code: share === undefined ? null : Math.round(share * 100) / 100,
    outOfBudget: ranOutOf !== undefined,
    ...withTranslations({ notReached: distinct(untried.map(nameElement)).slice(0, MOST_NAMED) }),
  };
}

/** Each state by the step that first led to it, and the text that came up. */
export function describeStates(trails: readonly Trail[]): Text[] {
  const states = new Map<number, Text>();
  for (const { screen, steps } of trails) {
    for (const step of steps) {
      if (states.has(stateOf(step.view))) continue;
      const text = excerpt(step.texts.join(' · '), 90);
      const said = stepText(screen, step);
      states.set(
        stateOf(step.view),
        eachLanguage((language) => said[language] + (text && ` → ${text}`)),
      );
    }
  }
  return [...states.values()];
}

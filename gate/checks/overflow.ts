import { WAIT_FOR_CALM } from '../record/action.js';
import { describeScreen } from '../record/describe.js';
import { typedIn } from '../record/trail.js';
import { eachStep, type Check } from './check.js';
import { missingParts } from './excuses.js';

/** A number that only a key pressed over and over gives. */
const ABSURD = /[\d,.]{16}/;

export const overflow: Check = (trail) =>
  eachStep(trail, ({ view }, soFar) => {
    if (!view.overflow) return [];
    const { contentWidth, viewportWidth, widest, text } = view.overflow;
    const cause = soFar[soFar.findLastIndex((step) => !step.view.overflow) + 1];
    const isExplorers =
      !cause?.loaded &&
      (ABSURD.test(text) || typedIn(soFar).some((typed) => /\S{20}/.test(typed) && text.includes(typed)));
    const isDragged =
      cause?.action.kind === 'drag' || cause?.action.kind === 'hover' || cause?.control?.kind === 'surface';
    const where = widest ? `, because of ${widest.path.at(-1)}` : '';
    return [
      {
        rule: 'overflow',
        id: trail.screen,
        message: `The page scrolls sideways on ${describeScreen(trail.screen)}: it is ${contentWidth} px wide in ${viewportWidth} px${where}.`,
        doubt:
          missingParts(soFar) ??
          (isExplorers
            ? 'the explorer entered an unusually long value'
            : isDragged
              ? 'it follows the pointer to the edge'
              : undefined),
        element: widest,
        followUp: [WAIT_FOR_CALM],
        lasting: true,
        symptom: { kind: 'overflow' },
      },
    ];
  });

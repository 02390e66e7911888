import { say, wordsOfRule } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { flawAt, widthsAtStep } from '../experiment/looks/ranges.js';
import { WAIT_FOR_CALM } from '../record/action.js';
import { displayText } from '../record/describe.js';
import { displayAt, type Display, type Widths } from '../record/display.js';
import { SCREENS, type Exploration } from '../record/trail.js';
import type { ElementRef } from '../record/view.js';
import { missingParts } from './shared/doubts.js';
import { isExplorersText, proofsOfLooks } from './shared/looks.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('overflow', {
  en: {
    dragged: 'it follows the pointer to the edge',
    fitsMost: 'it fits all but the narrowest phones',
    scrollsSideways: (display: string, contentWidth: number, room: number, where: string | undefined) =>
      `The page scrolls sideways on ${display}: it is ${contentWidth} px wide in ${room} px${where ? `, because of ${where}` : ''}.`,
  },
  ko: {
    dragged: '포인터를 따라 가장자리까지 움직인 결과입니다',
    fitsMost: '가장 좁은 휴대폰에서만 넘칩니다',
    scrollsSideways: (display, contentWidth, room, where) =>
      `${display} 화면에서 가로 스크롤이 생깁니다. ${where ? `${where} 요소 때문에 ` : ''}너비 ${room} px 안에 ${contentWidth} px이 들어 있습니다.`,
  },
});

export default {
  name: 'overflow',
  level: 'error',
  rank: 110,
  topic: 'devices',
  docs: {
    when: "the document scrolls sideways, at [a common width](looks.md#widths) or beside a desktop's scrollbar",
    example: '`width: 100vw` on a long page',
    spares: 'a box that scrolls inside itself; an entrance animation; a number of 16 digits or more',
  },
  inspect: (trail) =>
    eachStep(trail, ({ view }, soFar) => {
      if (!view.overflow) return [];
      const { contentWidth, viewportWidth, widest, text } = view.overflow;
      const cause = soFar[soFar.findLastIndex((step) => !step.view.overflow) + 1];
      const isExplorers = !cause?.loaded && isExplorersText(text, soFar);
      const isDragged =
        cause?.action.kind === 'drag' || cause?.action.kind === 'hover' || cause?.control?.kind === 'surface';
      return [
        {
          id: trail.screen,
          message: describe(displayAt(SCREENS[trail.screen].width), contentWidth, viewportWidth, widest),
          doubt: missingParts(soFar) ?? (isExplorers ? say.findings.longValue : isDragged ? words.dragged : undefined),
          element: widest,
          followUp: [WAIT_FOR_CALM],
          lasting: true,
          symptom: { kind: 'overflow' },
          marked: 'wide',
        },
      ];
    }),
  investigate: (exploration, lab) =>
    proofsOfLooks(
      exploration,
      lab,
      ({ flaw, display: { width } }) => flaw.kind === 'wide' && !isKnown([width, width], exploration),
      ({ flaw: { amount, subject }, display, widths }) =>
        isKnown(widths, exploration)
          ? undefined
          : {
              message: describe(display, amount, display.width, subject.element),
              symptom: { kind: 'overflow' },
              doubt: amount <= SCREENS.phone.width + 1 ? words.fitsMost : undefined,
            },
    ),
  measure: ({ trail, suspicion }, lab) =>
    widthsAtStep(trail, suspicion.step, lab, (run, display) => flawAt(run, 'wide', display)),
} satisfies Rule;

/** The search has met it by itself, at one of its own two widths. */
function isKnown([from, to]: Widths, { trails }: Exploration): boolean {
  return trails.some(
    ({ screen, steps }) =>
      SCREENS[screen].width >= from && SCREENS[screen].width <= to && steps.some(({ view }) => view.overflow),
  );
}

function describe(display: Display, contentWidth: number, room: number, widest: ElementRef | undefined): Text {
  const where = widest?.path.at(-1);
  return words.scrollsSideways(displayText(display), contentWidth, room, where);
}

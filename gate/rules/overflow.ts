import { WAIT_FOR_CALM } from '../record/action.js';
import { describeScreen } from '../record/describe.js';
import { typedIn } from '../record/trail.js';
import { missingParts } from './shared/doubts.js';
import { eachStep, type Rule } from './shared/rule.js';

/** A number that only a key pressed over and over gives. */
const ABSURD = /[\d,.]{16}/;

const SCREENS_KO = { phone: '휴대폰', desktop: '데스크톱' };
const TOO_LONG = { en: 'the explorer entered an unusually long value', ko: '탐색 중에 유난히 긴 값을 입력했습니다' };
const DRAGGED = { en: 'it follows the pointer to the edge', ko: '포인터를 따라 가장자리까지 움직인 결과입니다' };

export default {
  name: 'overflow',
  level: 'error',
  rank: 110,
  docs: {
    when: "the document scrolls sideways, at 375 px or beside a desktop's scrollbar",
    example: '`width: 100vw` on a long page',
    spares: 'a box that scrolls inside itself; an entrance animation; a number of 16 digits or more',
  },
  inspect: (trail) =>
    eachStep(trail, ({ view }, soFar) => {
      if (!view.overflow) return [];
      const { contentWidth, viewportWidth, widest, text } = view.overflow;
      const cause = soFar[soFar.findLastIndex((step) => !step.view.overflow) + 1];
      const isExplorers =
        !cause?.loaded &&
        (ABSURD.test(text) || typedIn(soFar).some((typed) => /\S{20}/.test(typed) && text.includes(typed)));
      const isDragged =
        cause?.action.kind === 'drag' || cause?.action.kind === 'hover' || cause?.control?.kind === 'surface';
      const where = widest?.path.at(-1);
      return [
        {
          id: trail.screen,
          message: {
            en: `The page scrolls sideways on ${describeScreen(trail.screen)}: it is ${contentWidth} px wide in ${viewportWidth} px${where ? `, because of ${where}` : ''}.`,
            ko: `${SCREENS_KO[trail.screen]} 화면에서 가로 스크롤이 생깁니다. ${where ? `${where} 요소 때문에 ` : ''}너비 ${viewportWidth} px 안에 ${contentWidth} px이 들어 있습니다.`,
          },
          doubt: missingParts(soFar) ?? (isExplorers ? TOO_LONG : isDragged ? DRAGGED : undefined),
          element: widest,
          followUp: [WAIT_FOR_CALM],
          lasting: true,
          symptom: { kind: 'overflow' },
        },
      ];
    }),
} satisfies Rule;

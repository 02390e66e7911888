import { withParticle } from '../../language/text.js';
import { widthsAtStep } from '../experiment/looks/ranges.js';
import { nameElement } from '../record/describe.js';
import { eachStep, type Rule } from './shared/rule.js';

export default {
  name: 'cut-off',
  level: 'warning',
  rank: 220,
  docs: {
    when: 'the edge of the screen cuts off text or a control, or a page that does not scroll has a control below it',
    example: 'a wide row under `overflow-x: hidden`',
  },
  inspect: (trail) =>
    eachStep(trail, ({ legibility }) =>
      (legibility?.cutOff ?? []).map((element) => {
        const { en, ko } = nameElement(element);
        return {
          id: '',
          element,
          message: {
            en: `The edge of the screen cuts off ${en}.`,
            ko: `${withParticle(ko, 'subject')} 화면 가장자리에서 잘립니다.`,
          },
        };
      }),
    ),
  measure: ({ trail, suspicion: { step, element } }, lab) =>
    widthsAtStep(trail, step, lab, async (run, display) =>
      (await run.look({ ask: 'cutOff', display }))?.some(({ path }) => path.join() === element?.path.join()),
    ),
} satisfies Rule;

import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import { widthsAtStep } from '../experiment/looks/ranges.js';
import { nameElement } from '../record/describe.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('cut-off', {
  en: { cutOff: (it: string) => `The edge of the screen cuts off ${it}.` },
  ko: { cutOff: (it) => `${withParticle(it, 'subject')} 화면 가장자리에서 잘립니다.` },
});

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
        const it = nameElement(element);
        return { id: '', element, message: words.cutOff(it) };
      }),
    ),
  measure: ({ trail, suspicion: { step, element } }, lab) =>
    widthsAtStep(trail, step, lab, async (run, display) =>
      (await run.look({ ask: 'cutOff', display }))?.some(({ path }) => path.join() === element?.path.join()),
    ),
} satisfies Rule;

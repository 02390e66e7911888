import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import { nameElement } from '../record/describe.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('tap-target', {
  en: { hardToTap: (it: string, size: string) => `At ${size}, ${it} is hard to tap.` },
  ko: { hardToTap: (it, size) => `${withParticle(it, 'subject')} ${size}이어서 누르기 어렵습니다.` },
});

export default {
  name: 'tap-target',
  level: 'warning',
  rank: 240,
  docs: { when: 'a button is under 24 px on a phone', example: 'a bare × in a corner' },
  inspect: (trail) =>
    eachStep(trail, ({ legibility }) =>
      (legibility?.smallTargets ?? []).map(({ element, width, height }) => {
        const it = nameElement(element);
        const size = `${width}x${height} px`;
        return { id: '', element, message: words.hardToTap(it, size) };
      }),
    ),
} satisfies Rule;

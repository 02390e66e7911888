import { withParticle } from '../../language/text.js';
import { nameElement } from '../record/describe.js';
import { eachStep, type Rule } from './shared/rule.js';

export default {
  name: 'tap-target',
  level: 'warning',
  rank: 240,
  docs: {
    when: 'a button is under 24 px on a phone',
    example: 'a bare × in a corner',
  },
  inspect: (trail) =>
    eachStep(trail, ({ legibility }) =>
      (legibility?.smallTargets ?? []).map(({ element, width, height }) => {
        const { en, ko } = nameElement(element);
        const size = `${width}x${height} px`;
        return {
          id: '',
          element,
          message: {
            en: `At ${size}, ${en} is hard to tap.`,
            ko: `${withParticle(ko, 'subject')} ${size}이어서 누르기 어렵습니다.`,
          },
        };
      }),
    ),
} satisfies Rule;

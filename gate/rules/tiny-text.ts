import { wordsOfRule } from '../../language/say.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('tiny-text', {
  en: {
    tiny: (name: string, pixels: string) =>
      `The text "${name}" is ${pixels} px high, which is hard to read on a phone.`,
  },
  ko: { tiny: (name, pixels) => `"${name}" 글자의 크기가 ${pixels} px이어서 휴대폰에서 읽기 어렵습니다.` },
});

export default {
  name: 'tiny-text',
  level: 'warning',
  rank: 230,
  docs: { when: 'text is under 11 px on a phone', example: '`font-size: 0.6rem`' },
  inspect: (trail) =>
    eachStep(trail, ({ legibility }) =>
      (legibility?.tinyTexts ?? []).map(({ element, pixels }) => ({
        id: '',
        element,
        message: words.tiny(element.name, pixels.toFixed(0)),
      })),
    ),
} satisfies Rule;

import { eachStep, type Rule } from './shared/rule.js';

export default {
  name: 'tiny-text',
  level: 'warning',
  rank: 230,
  docs: {
    when: 'text is under 11 px on a phone',
    example: '`font-size: 0.6rem`',
  },
  inspect: (trail) =>
    eachStep(trail, ({ legibility }) =>
      (legibility?.tinyTexts ?? []).map(({ element, pixels }) => ({
        id: '',
        element,
        message: {
          en: `The text "${element.name}" is ${pixels.toFixed(0)} px high, which is hard to read on a phone.`,
          ko: `"${element.name}" 글자의 크기가 ${pixels.toFixed(0)} px이어서 휴대폰에서 읽기 어렵습니다.`,
        },
      })),
    ),
} satisfies Rule;

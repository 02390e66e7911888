import { wordsOfRule } from '../../language/say.js';
import { blockedIn } from '../record/trail.js';
import { eachStep, type Rule } from './shared/rule.js';

const SYSTEM_FONTS =
  /^(|serif|sans-serif|monospace|cursive|fantasy|system-ui|emoji|math|ui-.*|-apple-system|-webkit-.*|BlinkMacSystemFont|Segoe UI.*|SF .*|SFMono.*|Helvetica.*|Arial.*|Verdana|Tahoma|Trebuchet MS|Times.*|Georgia|Garamond|Palatino.*|Courier.*|Consolas|Menlo|Monaco|Lucida.*|Impact|Comic Sans.*|Roboto|Ubuntu|Noto .*|Apple .*|Malgun Gothic|맑은 고딕|Calibri|Cambria|Gill Sans.*|Futura|Avenir.*|DejaVu.*|Liberation.*)$/i;

const words = wordsOfRule('undeclared-font', {
  en: {
    undeclared: (family: string) =>
      `The font "${family}" is asked for first but declared nowhere, so most users get another.`,
  },
  ko: {
    undeclared: (family) =>
      `첫 번째로 지정한 "${family}" 글꼴이 어디에도 선언되어 있지 않아 대부분의 사용자에게는 다른 글꼴이 보입니다.`,
  },
});

export default {
  name: 'undeclared-font',
  level: 'warning',
  rank: 250,
  docs: {
    when: 'the first font of a stack is neither declared nor a common system font',
    example: '`font-family: Poppins` with no `@font-face`',
  },
  inspect: (trail) =>
    eachStep(trail, ({ legibility }, soFar) => {
      if (!legibility || blockedIn(soFar).some(({ type }) => type === 'stylesheet')) return [];
      return legibility.firstFonts
        .filter((family) => !SYSTEM_FONTS.test(family))
        .map((family) => ({ id: family, message: words.undeclared(family) }));
    }),
} satisfies Rule;

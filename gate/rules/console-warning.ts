import { wordsOfRule } from '../../language/say.js';
import { logged } from './shared/logged.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('console-warning', {
  en: { warns: (message: string) => `The console warns: ${message}` },
  ko: { warns: (message) => `콘솔에 경고가 있습니다: ${message}` },
});

export default {
  name: 'console-warning',
  level: 'warning',
  rank: 210,
  docs: { when: 'the page or the browser warned in the console', example: 'a deprecated call' },
  inspect: logged('console-warning', words.warns),
} satisfies Rule;

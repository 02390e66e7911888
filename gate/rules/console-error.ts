import { wordsOfRule } from '../../language/say.js';
import { logged } from './shared/logged.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('console-error', {
  en: { logs: (message: string) => `The page logs an error: ${message}` },
  ko: { logs: (message) => `페이지가 콘솔에 오류를 남깁니다: ${message}` },
});

export default {
  name: 'console-error',
  level: 'error',
  rank: 30,
  docs: {
    when: 'the page calls `console.error`, or a `console.assert` fails',
    example: '`catch (e) { console.error(e) }`',
    spares:
      'what a blocked request or a missing device caused; a logged complaint about typed input, or about data that did not load',
  },
  inspect: logged('console-error', words.logs),
} satisfies Rule;

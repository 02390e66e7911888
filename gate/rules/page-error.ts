import { logged } from './shared/logged.js';
import type { Rule } from './shared/rule.js';

export default {
  name: 'page-error',
  level: 'error',
  rank: 20,
  docs: {
    when: 'an error or a rejection is not caught, in any state, timer or worker',
    example: '`end.textContent = …` when the countdown ends, with no `#end`',
    spares: 'what a blocked request or a missing device caused',
  },
  inspect: logged('uncaught', (message) => ({
    en: `Uncaught ${message}`,
    ko: `처리되지 않은 오류가 발생합니다: ${message}`,
  })),
} satisfies Rule;

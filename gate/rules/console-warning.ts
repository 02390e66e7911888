import { logged } from './shared/logged.js';
import type { Rule } from './shared/rule.js';

export default {
  name: 'console-warning',
  level: 'warning',
  rank: 210,
  docs: {
    when: 'the page or the browser warned in the console',
    example: 'a deprecated call',
  },
  inspect: logged('console-warning', (message) => ({
    en: `The console warns: ${message}`,
    ko: `콘솔에 경고가 있습니다: ${message}`,
  })),
} satisfies Rule;

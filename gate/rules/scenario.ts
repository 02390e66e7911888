// Scenarios are run outside the gate. This only gives its findings a level that the settings can change.
import type { Rule } from './shared/rule.js';

export default {
  name: 'scenario',
  level: 'error',
  rank: 190,
  docs: {
    when: "a [scenario](scenarios.md#in-the-cycle) that came with the day's idea fails",
    example: 'the idea promises a total, and none shows',
  },
} satisfies Rule;

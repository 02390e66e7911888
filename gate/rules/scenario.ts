// Scenarios are run outside the gate. This only gives its findings a level that the settings can change.
import type { Rule } from './shared/rule.js';

export default {
  name: 'scenario',
  level: 'error',
  rank: 190,
  docs: {
    when: "a scenario [from a brief](briefs.md), or one that came with [the day's idea](scenarios.md#in-the-cycle), fails",
    example: 'the idea promises a total, and none shows',
  },
} satisfies Rule;

// Snapshots are compared in gate/snapshots. This gives their findings a level that the settings can change.
import type { Rule } from './shared/rule.js';

export default {
  name: 'visual-change',
  level: 'error',
  rank: 195,
  docs: {
    when: 'a screen looks different from its [snapshot](snapshots.md), or can no longer be reached',
    example: 'a button on the second screen has another colour',
    spares:
      'clocks, random content, carets, animations, and what the server varies from visit to visit. A screen without a snapshot is a warning',
  },
} satisfies Rule;

import { expect, test } from 'vitest';
import { isLinux } from '../support/sandbox.js';
import { drawDays } from './days.js';
import { soak } from './play.js';

// bench/ plays ten years. In these days the person edits, commits, amends, resets, rebases and stashes.
test.runIf(isLinux)(
  'twelve busy days are accounted for, and none of the work of a person is lost',
  { timeout: 600_000 },
  async () => {
    const { counts, faults } = await soak(drawDays(12, 328, { busy: true }));
    expect(Object.entries<string[]>(faults).filter(([, found]) => found.length > 0)).toEqual([]);
    for (const what of ['deeds of the person between runs', 'deeds of the person during runs', 'pages announced'])
      expect(counts[what], what).toBeGreaterThan(2);
  },
);

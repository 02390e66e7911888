import { expect, test } from 'vitest';
import { isLinux } from '../support/sandbox.js';
import { drawDays } from './days.js';
import { soak } from './play.js';

// bench/ plays ten years. In these days the person edits, commits, amends, resets, rebases and stashes.
test.runIf(isLinux)(
  'seven busy days are accounted for, and none of the work of a person is lost',
  { timeout: 600_000 },
  async () => {
    const { counts, faults } = await soak(drawDays(7, 10164, { busy: true }));
    expect(Object.entries<string[]>(faults).filter(([, found]) => found.length > 0)).toEqual([]);
    for (const what of ['deeds of the person between runs', 'deeds of the person during runs', 'pages announced'])
      expect(counts[what], what).toBeGreaterThan(2);
  },
);

test.runIf(isLinux)(
  'a page that a person resets away, just before the power fails, is named in a message',
  async () => {
    const days = [
      {
        date: '2020-01-01',
        work: 'power lost after the commit',
        weather: 'clear',
        during: 'resets hard',
        point: 'post-commit',
      },
      // The person tidies up before the last day, so another comes first.
      { date: '2020-01-02', work: 'paid idea', weather: 'clear' },
      { date: '2020-01-03', work: 'healthy', weather: 'clear' },
    ];
    const { counts, faults } = await soak(days);
    expect(Object.values(faults).flat()).toEqual([]);
    expect(counts['good pages that gave way to the person']).toBe(1);
  },
);

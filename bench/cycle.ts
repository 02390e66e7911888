import { addDays } from '../config/calendar.js';
import { createSandbox, DAY } from '../tests/support/sandbox.js';
import { median, repeat, secondsOf, type Figure } from './measure.js';

export default async function cycle(): Promise<Figure[]> {
  const box = await createSandbox({ settings: { agent: { type: 'sample' } } });
  try {
    const help = await repeat(11, () => secondsOf(() => box.cli(['--help'])));
    // Five days in a row give one app of each kind.
    const cycles = await repeat(5, (day) => secondsOf(() => box.run('--date', addDays(DAY, day))));
    return [
      { what: '--help, median of 11', value: median(help), unit: 's', atMost: 0.3 },
      { what: 'warm cycle with the sample agent, median of 5', value: median(cycles), unit: 's', atMost: 15 },
      { what: 'the slowest of them', value: Math.max(...cycles), unit: 's', atMost: 15 },
    ];
  } finally {
    await box.dispose();
  }
}

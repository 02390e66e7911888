// Ten years of real runs, with seeded faults in the work and in Telegram, and a person at work in the same folders.
import { drawDays, WORK } from '../tests/soak/days.js';
import { soak } from '../tests/soak/play.js';
import type { Figure } from './measure.js';

const DAYS = Number(process.env.SOAK_DAYS ?? 3650);
const SEED = Number(process.env.SOAK_SEED ?? 1);

export default async function measure(): Promise<Figure[]> {
  const days = drawDays(DAYS, SEED, { busy: Boolean(process.env.SOAK_BUSY) });
  const { counts, faults } = await soak(days, (played, found) => {
    if (played % 50 === 0) console.log(`  ${played} days played, ${found.length} faults so far`, ...found.slice(-3));
  });
  for (const [what, found] of Object.entries<string[]>(faults)) for (const one of found) console.log(`${what}: ${one}`);
  return [
    ...Object.keys(WORK).map((work) => ({
      what: `days: ${work}`,
      value: days.filter((day) => day.work === work).length,
    })),
    { what: 'days on which Telegram was failing', value: days.filter(({ weather }) => weather !== 'clear').length },
    ...Object.entries<number>(counts).map(([what, value]) => ({ what, value })),
    ...Object.entries<string[]>(faults).map(([what, found]) => ({ what, value: found.length, atMost: 0 })),
  ];
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pick } from '../stages/pick.js';
import { recall } from '../stages/recall.js';
import { pastOf } from '../tests/support/past.js';
import { answer, idea } from '../tests/support/sandbox.js';
import { median, repeat, type Figure } from './measure.js';

const ROUNDS = 7;

export default async function recallAndPick(): Promise<Figure[]> {
  // The long history goes first, so that its first round is as cold as a real run's.
  const decade = await measure(3650);
  const month = await measure(30);
  return [
    { what: 'recall after 3650 days, first in its process', value: decade.seconds[0], unit: 's', atMost: 0.2 },
    { what: `the same, median of ${ROUNDS}`, value: median(decade.seconds), unit: 's', atMost: 0.2 },
    { what: 'ranking an idea against 3650 titles', value: decade.pickSeconds, unit: 's' },
    { what: 'the pick prompt after 30 days', value: month.characters, unit: 'chars' },
    { what: 'the pick prompt after 3650 days', value: decade.characters, unit: 'chars', atMost: month.characters },
  ];
}

async function measure(days: number) {
  const root = mkdtempSync(join(tmpdir(), 'cg-'));
  try {
    const run = pastOf(root, days);
    run.workspace.settings.agent = { type: 'command', command: ['unused'] };
    const timed = async (stage) => {
      const began = performance.now();
      Object.assign(run, await stage.run(run));
      return (performance.now() - began) / 1000;
    };
    const seconds = await repeat(ROUNDS, () => timed(recall));
    let characters = 0;
    run.author = { perform: async ({ prompt }) => ((characters = prompt.length), answer(idea()).stdout) };
    return { seconds, pickSeconds: await timed(pick), characters };
  } finally {
    rmSync(root, { recursive: true });
  }
}

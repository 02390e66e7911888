// How soon the command line refuses an input past its limit, under a heap of 512 MB.
import { createSandbox, LIGHT_PAGE } from '../tests/support/sandbox.js';
import type { Figure } from './measure.js';

const outline = (steps, rows) => `Feature: A\nScenario Outline: B\n${steps}\nExamples:\n|a|b|\n${rows}`;
const FEATURES = {
  'an outline of 190,000 rows': outline('Then I see "<a>"', '|1||\n'.repeat(190_000)),
  'an outline of 5,000 steps and 5,000 rows': outline('Then I see "<a>"\n'.repeat(5000), '|1||\n'.repeat(5000)),
  'examples that multiply a step': outline(
    `Then I see "${'<a>'.repeat(1000)}"`,
    `|${'<b>'.repeat(1000)}|${'x'.repeat(1000)}|\n`,
  ),
  'a step of 900,000 characters': `Feature: A\nScenario: B\nThen I see "${'x '.repeat(450_000)}"`,
};

export default async function limits(): Promise<Figure[]> {
  const box = await createSandbox();
  async function refusal(what: string, path: string, content: string, args: string[]): Promise<Figure> {
    box.write(path, content);
    const { exitCode, stderr, durationMs } = await box.cli(args, { env: { NODE_OPTIONS: '--max-old-space-size=512' } });
    if (exitCode !== 2 || !/more than|longer than/.test(stderr)) throw new Error(`${what} was not refused: ${stderr}`);
    return { what, value: durationMs / 1000, unit: 's', atMost: 2 };
  }
  try {
    box.write('app/index.html', LIGHT_PAGE);
    const figures: Figure[] = [];
    for (const [what, text] of Object.entries(FEATURES))
      figures.push(await refusal(what, 'a.feature', text, ['scenarios', 'run', 'a.feature', '--target', 'app']));
    const deep = '['.repeat(900_000);
    return [...figures, await refusal('settings nested 900,000 deep', 'cyclegate.config.json', deep, ['status'])];
  } finally {
    await box.dispose();
  }
}

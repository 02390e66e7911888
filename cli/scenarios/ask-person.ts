import { createInterface } from 'node:readline/promises';
import { oneLine } from '../../config/text.js';
import { describeCandidate } from '../../scenarios/finder/candidates.js';
import type { Question } from '../../scenarios/finder/finder.js';

/** The index of the candidate that the person at the terminal picks. Anything but its number picks none. */
export async function askPerson(
  { step, wanted, candidates }: Question,
  stop: AbortSignal,
): Promise<number | undefined> {
  console.error(`\n${oneLine(`${step}: which element is "${wanted}"?`)}`);
  for (const [index, candidate] of candidates.entries())
    console.error(
      `  ${index + 1}. ${oneLine(describeCandidate(candidate).en)}${candidate.veto ? ` (${candidate.veto.en})` : ''}`,
    );
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.emit('SIGINT'));
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const asked = terminal.question('Its number, or Enter to let the step fail: ', { signal: stop }).catch(() => '');
  const index = Number(await Promise.race([asked, closed])) - 1;
  terminal.close();
  return candidates[index] && index;
}

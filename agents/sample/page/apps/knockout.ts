import type { Entry } from '../content.js';
import { button, content, group, heading, progress, show, shuffled, text } from '../parts.js';
import { startApp } from '../shell.js';

startApp((finish) => {
  const { entries } = content.topic;

  /** The winner of each match joins the back of the line. */
  function match(line: Entry[]): void {
    const [first, second, ...waiting] = line;
    if (!first || !second) return finish(`${first?.term} wins`);
    const round = line.length > 4 ? 'Quarter-final' : line.length > 2 ? 'Semi-final' : 'Final';
    const sides = [first, second].map((side) =>
      group('stack', [button(side.term, () => match([...waiting, side])), text(side.clue, 'quiet')]),
    );
    show(
      progress(entries.length - line.length, entries.length - 1),
      heading(`${round}: which do you like more?`),
      group('columns', sides),
    );
  }

  match(shuffled(entries));
});

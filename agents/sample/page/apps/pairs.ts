import type { Entry } from '../content.js';
import { button, content, group, progress, show, shuffled, text } from '../parts.js';
import { startApp } from '../shell.js';

const PAIRS = 4;

startApp((finish) => {
  const terms = shuffled(content.topic.entries).slice(0, PAIRS);
  let clues = terms;
  while (clues.every((entry, row) => entry === terms[row])) clues = shuffled(terms);
  const matched = new Set<Entry>();
  let tries = 0;

  function draw(status: string, chosen?: Entry): void {
    const choose = (entry: Entry) =>
      entry === chosen ? draw('Choose a name.') : draw(`Which clue fits ${entry.term}?`, entry);
    const termButtons = terms.map((entry) =>
      Object.assign(
        button(entry.term, () => choose(entry)),
        { disabled: matched.has(entry), ariaPressed: String(entry === chosen) },
      ),
    );
    const clueButtons = clues.map((entry) =>
      Object.assign(
        button(entry.clue, () => guess(entry, chosen)),
        { disabled: matched.has(entry) || !chosen },
      ),
    );
    show(
      progress(matched.size, PAIRS),
      text(status),
      group('columns', [group('stack', termButtons), group('stack', clueButtons)]),
    );
  }

  function guess(entry: Entry, chosen?: Entry): void {
    tries++;
    if (entry !== chosen) return draw('Not a pair. Choose a name.');
    matched.add(entry);
    if (matched.size === PAIRS) finish(`${PAIRS} pairs in ${tries} tries`);
    else draw('A pair! Choose the next name.');
  }

  draw('Choose a name.');
});

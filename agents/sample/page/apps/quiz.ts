import { button, content, group, heading, progress, show, shuffled, text } from '../parts.js';
import { startApp } from '../shell.js';

const QUESTIONS = 5;

startApp((finish) => {
  const { entries } = content.topic;
  const questions = shuffled(entries).slice(0, QUESTIONS);
  let right = 0;

  function ask(index: number): void {
    const entry = questions[index];
    if (!entry) return finish(`${right} of ${QUESTIONS} right`);
    const choices = shuffled([entry, ...shuffled(entries.filter((other) => other !== entry)).slice(0, 2)]);
    const answer = (isRight: boolean) => {
      if (isRight) right++;
      const next = button('Next', () => ask(index + 1), 'primary');
      show(
        progress(index + 1, QUESTIONS),
        heading(isRight ? 'Right!' : 'Not quite'),
        text(`${entry.term}: ${entry.clue}`),
        next,
      );
    };
    show(
      progress(index, QUESTIONS),
      heading(entry.clue),
      group(
        'stack',
        choices.map((choice) => button(choice.term, () => answer(choice === entry))),
      ),
    );
  }

  ask(0);
});

import { button, content, element, progress, show, shuffled, text } from '../parts.js';
import { startApp } from '../shell.js';

const WORDS = 4;

function scramble(word: string): string {
  const mixed = shuffled([...word]).join('');
  return mixed === word ? scramble(word) : mixed;
}

startApp((finish) => {
  const words = shuffled(content.topic.entries).slice(0, WORDS);
  let solved = 0;

  function ask(index: number, news: string): void {
    const entry = words[index];
    if (!entry) return finish(`${solved} of ${WORDS} solved`);
    const answer = entry.term.toUpperCase();
    const field = element('input', { required: true, autocomplete: 'off', maxLength: 20 });
    const status = element('p', { role: 'status', className: 'quiet' }, news);
    let misses = 0;
    const onsubmit = (event: Event) => {
      event.preventDefault();
      if (field.value.trim().toUpperCase() !== answer) {
        status.textContent = `Not that. It starts with ${answer.slice(0, ++misses)}.`;
        return;
      }
      solved++;
      ask(index + 1, `${entry.term} is right!`);
    };
    const form = element(
      'form',
      { onsubmit },
      element('label', {}, `Clue: ${entry.clue}`, field),
      element('button', { className: 'primary' }, 'Check'),
    );
    show(
      progress(index, WORDS),
      text(scramble(answer), 'large'),
      form,
      button('Skip', () => ask(index + 1, `That was ${entry.term}.`)),
      status,
    );
  }

  ask(0, 'Put the letters in order.');
});

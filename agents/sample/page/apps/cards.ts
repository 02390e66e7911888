import type { Entry } from '../content.js';
import { button, content, group, progress, show, shuffled, text } from '../parts.js';
import { startApp } from '../shell.js';

const CARDS = 5;

startApp((finish) => {
  let turns = 0;

  function deal([card, ...rest]: Entry[]): void {
    if (!card) return finish(`${CARDS} cards in ${turns} turns`);
    const learnt = () => progress(CARDS - rest.length - 1, CARDS);
    const turnOver = () => {
      turns++;
      const verdicts = [
        button('Not yet', () => deal([...rest, card])),
        button('I knew it', () => deal(rest), 'primary'),
      ];
      show(learnt(), text(card.term, 'large'), text(card.clue), group('columns', verdicts));
    };
    show(
      learnt(),
      text(card.term, 'large'),
      text('What do you know about it?', 'quiet'),
      button('Turn over', turnOver, 'primary'),
    );
  }

  deal(shuffled(content.topic.entries).slice(0, CARDS));
});

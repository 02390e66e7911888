import { capitalised } from '../../language/en/grammar.js';
import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import { type Text } from '../../language/text.js';
import type { Flaw } from '../record/sight.js';
import { namePart, proofsOfLooks } from './shared/looks.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('clipped', {
  en: {
    screen: 'the edge of the screen',
    ownBox: 'its own box',
    sticksOut: (it: string, box: string) => `${capitalised(it)} sticks out of ${box}.`,
    cutOff: (it: string, box: string) => `${capitalised(it)} is cut off by ${box}, and no scrolling shows it.`,
  },
  ko: {
    screen: '화면 가장자리',
    ownBox: '자기 상자',
    sticksOut: (it, box) => `${withParticle(it, 'subject')} ${box} 밖으로 튀어나옵니다.`,
    cutOff: (it, box) => `${withParticle(it, 'subject')} ${box}에서 잘리고, 스크롤해도 볼 수 없습니다.`,
  },
});

export default {
  name: 'clipped',
  level: 'error',
  rank: 114,
  topic: 'devices',
  docs: {
    when: '[text or a control is cut by its box](looks.md#clipped), or sticks out of it, and no scrolling shows it',
    example: 'a card with a fixed height',
    spares: 'an ellipsis, a line clamp, carousels, closed panels, text for screen readers',
  },
  investigate: (exploration, lab) =>
    proofsOfLooks(
      exploration,
      lab,
      ({ flaw }) => flaw.kind === 'cut' || flaw.kind === 'spill',
      ({ flaw }) => ({ message: describe(flaw), symptom: { kind: 'flaw', flaw } }),
    ),
} satisfies Rule;

function describe({ kind, subject, other }: Flaw): Text {
  const it = namePart(subject);
  const box = !other
    ? words.screen
    : other.element.path.join() === subject.element.path.join()
      ? words.ownBox
      : namePart(other);
  return kind === 'spill' ? words.sticksOut(it, box) : words.cutOff(it, box);
}

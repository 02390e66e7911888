import { capitalised } from '../../language/en/grammar.js';
import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import { type Text } from '../../language/text.js';
import type { Flaw } from '../record/sight.js';
import { namePart, proofsOfLooks } from './shared/looks.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('overlap', {
  en: {
    ownLines: (it: string) => `The lines of ${it} are drawn over each other.`,
    drawnOver: (it: string, that: string) => `${capitalised(it)} and ${that} are drawn over each other.`,
    hides: (that: string, it: string, isPinned: boolean | undefined) =>
      `${capitalised(that)} hides ${it}${isPinned ? ', however far one scrolls' : ''}.`,
  },
  ko: {
    ownLines: (it) => `${it}의 줄끼리 겹칩니다.`,
    drawnOver: (it, that) => `${withParticle(it, 'subject')} ${withParticle(that, 'and')} 겹칩니다.`,
    hides: (that, it, isPinned) =>
      `${isPinned ? '아무리 스크롤해도 ' : ''}${withParticle(that, 'subject')} ${withParticle(it, 'object')} 가립니다.`,
  },
});

export default {
  name: 'overlap',
  level: 'error',
  rank: 112,
  topic: 'devices',
  docs: {
    when: '[text is drawn over other text or a control](looks.md#overlap), or something hides it however far one scrolls',
    example: 'a fixed bar over the last row',
    spares: 'badges, shadows, captions on pictures, open menus and dialogs, sticky headers, what is moving',
  },
  investigate: (exploration, lab) =>
    proofsOfLooks(
      exploration,
      lab,
      ({ flaw }) => /collision|crowded|covered|intrusion/.test(flaw.kind),
      ({ flaw }) => ({ message: describe(flaw), symptom: { kind: 'flaw', flaw } }),
    ),
} satisfies Rule;

function describe({ kind, subject, other, isPinned }: Flaw): Text {
  const it = namePart(subject);
  if (!other) return words.ownLines(it);
  const that = namePart(other);
  if (kind !== 'covered') {
    return words.drawnOver(it, that);
  }
  return words.hides(that, it, isPinned);
}

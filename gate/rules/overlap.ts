import { capitalised, withParticle, type Text } from '../../language/text.js';
import type { Flaw } from '../record/sight.js';
import { namePart, proofsOfLooks } from './shared/looks.js';
import type { Rule } from './shared/rule.js';

export default {
  name: 'overlap',
  level: 'error',
  rank: 112,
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
  if (!other) return { en: `The lines of ${it.en} are drawn over each other.`, ko: `${it.ko}의 줄끼리 겹칩니다.` };
  const that = namePart(other);
  if (kind !== 'covered') {
    return {
      en: `${capitalised(it.en)} and ${that.en} are drawn over each other.`,
      ko: `${withParticle(it.ko, 'subject')} ${withParticle(that.ko, 'and')} 겹칩니다.`,
    };
  }
  return {
    en: `${capitalised(that.en)} hides ${it.en}${isPinned ? ', however far one scrolls' : ''}.`,
    ko: `${isPinned ? '아무리 스크롤해도 ' : ''}${withParticle(that.ko, 'subject')} ${withParticle(it.ko, 'object')} 가립니다.`,
  };
}

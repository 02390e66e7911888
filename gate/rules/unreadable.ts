import { capitalised } from '../../language/en/grammar.js';
import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import type { Confirmed } from '../experiment/looks/confirm.js';
import { contrastFrom } from '../experiment/looks/visible.js';
import { namePart, proofsOfLooks, type Telling } from './shared/looks.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('unreadable', {
  en: {
    dimmed: 'it may be dimmed on purpose',
    textIn: (part: string) => `text in ${part}`,
    faint: (it: string, behind: string | undefined, ratio: string, isDark: boolean) =>
      `${isDark ? `In the dark colour scheme, ${it}` : capitalised(it)} can hardly be told from ${behind ? `the background of ${behind}` : 'its background'}: the contrast is ${ratio}.`,
  },
  ko: {
    dimmed: '일부러 흐리게 한 것일 수 있습니다',
    textIn: (part) => `${part}의 글자`,
    faint: (it, behind, ratio, isDark) =>
      `${isDark ? '다크 모드에서 ' : ''}${withParticle(it, 'subject')} ${behind ? `${behind}의 ` : ''}배경과 거의 구별되지 않습니다. 명암비는 ${ratio}입니다.`,
  },
});

export default {
  name: 'unreadable',
  level: 'error',
  rank: 116,
  topic: 'devices',
  docs: {
    when: '[text can hardly be told from what is behind it](looks.md#unreadable), in the light or the dark colour scheme',
    example: 'white text on a card that stays white',
    spares: 'gradients and pictures with enough contrast, disabled controls, spoilers',
  },
  investigate: (exploration, lab) => proofsOfLooks(exploration, lab, ({ flaw }) => flaw.kind === 'faint', tell),
} satisfies Rule;

function tell({ flaw, pixels, display }: Confirmed): Telling {
  const { subject, other, variant } = flaw;
  const part = namePart(subject);
  const it = subject.text ? part : words.textIn(part);
  const behind = other && other.element.path.join() !== subject.element.path.join() ? namePart(other) : undefined;
  const [ratio, isDark] = [`${contrastFrom(flaw, pixels).toFixed(1)}:1`, display.scheme === 'dark'];
  return {
    message: words.faint(it, behind, ratio, isDark),
    symptom: { kind: 'flaw', flaw },
    doubt: variant === 'dimmed' ? words.dimmed : undefined,
  };
}

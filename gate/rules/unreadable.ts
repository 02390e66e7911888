import { capitalised, withParticle } from '../../language/text.js';
import type { Confirmed } from '../experiment/looks/confirm.js';
import { contrastFrom } from '../experiment/looks/visible.js';
import { namePart, proofsOfLooks, type Telling } from './shared/looks.js';
import type { Rule } from './shared/rule.js';

const DIMMED = { en: 'it may be dimmed on purpose', ko: '일부러 흐리게 한 것일 수 있습니다' };

export default {
  name: 'unreadable',
  level: 'error',
  rank: 116,
  docs: {
    when: '[text can hardly be told from what is behind it](looks.md#unreadable), in the light or the dark colour scheme',
    example: 'white text on a card that stays white',
    spares: 'gradients and pictures with enough contrast, disabled controls, spoilers',
  },
  investigate: (exploration, lab) => proofsOfLooks(exploration, lab, ({ flaw }) => flaw.kind === 'faint', tell),
} satisfies Rule;

function tell({ flaw, pixels, display }: Confirmed): Telling {
  const { subject, other, guise } = flaw;
  const { en, ko } = namePart(subject);
  const it = subject.text ? { en, ko } : { en: `text in ${en}`, ko: `${ko}의 글자` };
  const behind = other && other.element.path.join() !== subject.element.path.join() ? namePart(other) : undefined;
  const [ratio, isDark] = [`${contrastFrom(flaw, pixels).toFixed(1)}:1`, display.scheme === 'dark'];
  const what = `${it.en} can hardly be told from ${behind ? `the background of ${behind.en}` : 'its background'}`;
  return {
    message: {
      en: `${isDark ? `In the dark colour scheme, ${what}` : capitalised(what)}: the contrast is ${ratio}.`,
      ko: `${isDark ? '다크 모드에서 ' : ''}${withParticle(it.ko, 'subject')} ${behind ? `${behind.ko}의 ` : ''}배경과 거의 구별되지 않습니다. 명암비는 ${ratio}입니다.`,
    },
    symptom: { kind: 'flaw', flaw },
    doubt: guise === 'dimmed' ? DIMMED : undefined,
  };
}

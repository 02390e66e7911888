import { capitalised } from '../../language/en/grammar.js';
import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import type { Confirmed } from '../experiment/looks/confirm.js';
import { contrastFrom } from '../experiment/looks/visible.js';
import type { Step } from '../record/trail.js';
import { namePart, proofsOfLooks, type Telling } from './shared/looks.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('unreadable', {
  en: {
    dimmed: 'it may be dimmed on purpose',
    chosen: 'it may only show the colour that was entered',
    textIn: (part: string) => `text in ${part}`,
    faint: (it: string, behind: string | undefined, ratio: string, isDark: boolean) =>
      `${isDark ? `In the dark colour scheme, ${it}` : capitalised(it)} can hardly be told from ${behind ? `the background of ${behind}` : 'its background'}: the contrast is ${ratio}.`,
  },
  ko: {
    dimmed: '일부러 흐리게 한 것일 수 있습니다',
    chosen: '입력한 색을 그대로 보여 주는 것일 수 있습니다',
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

function tell({ flaw, pixels, display, trail }: Confirmed): Telling {
  const { subject, other, variant } = flaw;
  const part = namePart(subject);
  const it = subject.text ? part : words.textIn(part);
  const behind = other && other.element.path.join() !== subject.element.path.join() ? namePart(other) : undefined;
  const [ratio, isDark] = [`${contrastFrom(flaw, pixels).toFixed(1)}:1`, display.scheme === 'dark'];
  return {
    message: words.faint(it, behind, ratio, isDark),
    symptom: { kind: 'flaw', flaw },
    doubt: variant === 'dimmed' ? words.dimmed : entersColour(trail.steps) ? words.chosen : undefined,
  };
}

/** The shortest way to the flaw names a colour, or ends on a slider, which may mix one. */
function entersColour(steps: readonly Step[]): boolean {
  const isColour = ({ action, done }: Step): boolean =>
    done && action.kind === 'fill' && /^#[\da-f]{6}$/.test(action.value);
  return steps.some(isColour) || steps.at(-1)?.control?.kind === 'slider';
}

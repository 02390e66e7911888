import { capitalised, withParticle, type Text } from '../../language/text.js';
import type { Flaw } from '../record/sight.js';
import { namePart, proofsOfLooks } from './shared/looks.js';
import type { Rule } from './shared/rule.js';

const SCREEN = { en: 'the edge of the screen', ko: '화면 가장자리' };
const OWN_BOX = { en: 'its own box', ko: '자기 상자' };

export default {
  name: 'clipped',
  level: 'error',
  rank: 114,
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
  const box = !other ? SCREEN : other.element.path.join() === subject.element.path.join() ? OWN_BOX : namePart(other);
  const [en, ko] = [capitalised(it.en), withParticle(it.ko, 'subject')];
  return kind === 'spill'
    ? { en: `${en} sticks out of ${box.en}.`, ko: `${ko} ${box.ko} 밖으로 튀어나옵니다.` }
    : {
        en: `${en} is cut off by ${box.en}, and no scrolling shows it.`,
        ko: `${ko} ${box.ko}에서 잘리고, 스크롤해도 볼 수 없습니다.`,
      };
}

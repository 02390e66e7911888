// What a mouse can do, a phone must offer too: by the same gesture, or by any other control.
import { capitalised } from '../../language/en/grammar.js';
import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import { type Text } from '../../language/text.js';
import { NEEDS_DESKTOP } from '../../language/words.js';
import { mouseDrags, selectorAround, type MouseDrag } from '../experiment/users/dragging.js';
import { hoverMenus, type HoverMenu } from '../experiment/users/hovering.js';
import { nameElementOf } from '../record/describe.js';
import { excerpt, without } from '../record/text.js';
import type { Exploration, Screen, Step } from '../record/trail.js';
import { proofOf } from './shared/proof.js';
import type { Proof, Rule } from './shared/rule.js';
/** A text of so many letters is a sentence, and no label. */
const SENTENCE = 25;

const words = wordsOfRule('mouse-only', {
  en: {
    withAMouse: 'With a mouse',
    doubts: {
      tap: 'a tap does something there, which may be enough',
      control: 'another control may do the same',
      untried: 'not every other control was tried in its place',
      card: 'it may be a card of details, and no menu',
      notice: 'a text that shows only on the phone may say so',
    },
    scrollsInstead: 'the browser takes the finger away to scroll. Set touch-action: none',
    noOtherWay: 'neither a finger nor another control does the same',
    drag: (it: string, outcome: string) => `A drag on ${it} works with a mouse, but on a phone ${outcome}.`,
    hoverMenu: (it: string, names: string) =>
      `${capitalised(it)} opens a menu under the mouse. On a phone, neither a tap nor another control brings up ${names}.`,
  },
  ko: {
    withAMouse: '마우스로 했을 때',
    doubts: {
      tap: '탭에는 반응하므로 그것으로 충분할 수 있습니다',
      control: '다른 컨트롤로 같은 일을 할 수도 있습니다',
      untried: '대신할 만한 컨트롤을 모두 써 보지는 못했습니다',
      card: '메뉴가 아니라 상세 정보 카드일 수 있습니다',
      notice: '휴대폰에만 나오는 문구가 이를 알리는 것일 수 있습니다',
    },
    scrollsInstead: '브라우저가 손가락을 스크롤로 받아들여 끊깁니다. touch-action: none을 지정하세요',
    noOtherWay: '손가락으로도 다른 컨트롤로도 할 수 없습니다',
    drag: (it, outcome) => `${it}에서 마우스로는 드래그가 되지만, 휴대폰에서는 ${outcome}.`,
    hoverMenu: (it, names) =>
      `${withParticle(it, 'topic')} 마우스를 올리면 메뉴를 엽니다. 휴대폰에서는 탭으로도 다른 컨트롤로도 ${names} 항목이 나오지 않습니다.`,
  },
});

export default {
  name: 'mouse-only',
  level: 'error',
  rank: 107,
  topic: 'devices',
  docs: {
    when: 'a drag, a drawing or a hover menu works by mouse, and on a phone [neither a finger nor any other control](other-users.md#with-a-finger) does the same',
    example: 'a canvas that hears only `mousedown` and `mousemove`',
    spares: 'a tooltip; an effect that fades; HTML drag and drop; a page that says it needs a desktop',
  },
  async *investigate(exploration, lab) {
    const saysSo = ({ texts }: Step): boolean => texts.some((text) => NEEDS_DESKTOP.test(text));
    if (exploration.trails.some(({ screen, steps }) => screen === 'phone' && steps.slice(0, 1).some(saysSo))) return;
    const doubt = hasPhoneNotice(exploration) ? words.doubts.notice : undefined;
    for await (const drag of mouseDrags(exploration, lab)) {
      if (!drag.finger.steps.some(saysSo)) yield ofDrag(drag, doubt);
    }
    for await (const menu of hoverMenus(exploration, lab)) {
      yield ofMenu(menu, doubt ?? (exploration.ranOutOf && words.doubts.untried));
    }
  },
} satisfies Rule;

function ofDrag({ mouse, finger, parts, isCutShort, unsure }: MouseDrag, doubt: Text | undefined): Proof {
  const step = finger.steps.at(-2) as Step;
  const it = nameElementOf(step);
  const outcome = isCutShort ? words.scrollsInstead : words.noOtherWay;
  return proofOf({ ...finger, steps: finger.steps.slice(0, -1) }, step, {
    id: `drag ${step.control?.family}`,
    message: words.drag(it, outcome),
    symptom: { kind: 'unfollowed', selector: isCutShort ? undefined : selectorAround(parts) },
    contrast: { trail: { ...mouse, steps: mouse.steps.slice(0, -1) }, label: words.withAMouse },
    doubt: unsure ? words.doubts[unsure] : doubt,
  });
}

function ofMenu({ mouse, finger, items, isCard }: HoverMenu, doubt: Text | undefined): Proof {
  const step = mouse.steps[1] as Step;
  const it = nameElementOf(step);
  const names = excerpt(items.map(({ name }) => `"${name}"`).join(', '), 80);
  return proofOf(finger, step, {
    id: `hover ${names}`,
    message: words.hoverMenu(it, names),
    symptom: { kind: 'unoffered', name: items[0]?.name ?? '' },
    contrast: { trail: mouse, label: words.withAMouse },
    doubt: isCard ? words.doubts.card : doubt,
  });
}

/** In a language whose words are not known, this is all that tells of a plea for a desktop. */
function hasPhoneNotice({ trails }: Exploration): boolean {
  const firstOn = (wanted: Screen): string[] =>
    trails.find(({ screen }) => screen === wanted)?.steps[0]?.view.texts ?? [];
  return without(firstOn('phone'), firstOn('desktop')).some((text) => text.length >= SENTENCE);
}

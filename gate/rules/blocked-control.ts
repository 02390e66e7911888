import { capitalised } from '../../language/en/grammar.js';
import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import { locatorOf } from '../evidence/spec-steps.js';
import { leftCovers } from '../experiment/controls/left-covers.js';
import { takenClicks } from '../experiment/controls/taken-clicks.js';
import { WAIT_FOR_CALM } from '../record/action.js';
import { BOARD, peersOf } from '../record/controls.js';
import { nameElement, nameElementOf } from '../record/describe.js';
import { allSteps, type Step } from '../record/trail.js';
import type { Control } from '../record/view.js';
import { doubtAbout } from './shared/doubts.js';
import { eachStep, type Rule, type Suspicion } from './shared/rule.js';

const words = wordsOfRule('blocked-control', {
  en: {
    mayBeMeant: 'it can be used at other times, so this may be meant',
    fallsThrough: 'clicks fall through it (pointer-events: none)',
    emptyLayer: (cover: string | undefined) => `the empty layer ${cover} lies over it`,
    unseenCover: (cover: string | undefined) => `the unseen ${cover} takes the click`,
    blocked: (it: string, why: string) => `${capitalised(it)} looks usable, but ${why}.`,
    leftCover: (closer: string) =>
      `${capitalised(closer)} leaves its backdrop behind, and that covers the page for good.`,
  },
  ko: {
    mayBeMeant: '다른 때에는 쓸 수 있으므로 의도한 것일 수 있습니다',
    fallsThrough: '클릭이 그대로 통과합니다 (pointer-events: none)',
    emptyLayer: (cover) => `빈 ${cover} 레이어가 그 위를 덮고 있습니다`,
    unseenCover: (cover) => `보이지 않는 ${cover} 요소가 클릭을 가로챕니다`,
    blocked: (it, why) => `${withParticle(it, 'topic')} 쓸 수 있어 보이지만 ${why}.`,
    leftCover: (closer) =>
      `${withParticle(closer, 'topic')} 창만 닫고 배경을 남겨 두어, 그 배경이 페이지를 계속 덮습니다.`,
  },
});

export default {
  name: 'blocked-control',
  level: 'error',
  rank: 70,
  docs: {
    when: 'a control looks usable, but something unseen, or an empty layer of colour, takes the click',
    example: 'a closed dialog with `opacity: 0` that still lies on top; a backdrop that Close leaves behind',
    spares:
      'a modal, panel or end screen that can be seen; a closed drawer; a clear layer that closes a menu or goes within 6 s; the box that holds toasts',
  },
  inspect: (trail, exploration) =>
    eachStep(trail, ({ obstruction, control, element, action, changed, view }, soFar) => {
      const isOwnBackdrop = obstruction?.tint === 'backdrop';
      // A clear layer that answers the click is either the control's own, or closes a menu.
      if (
        !obstruction ||
        action.kind !== 'click' ||
        !control ||
        !element ||
        control.chosen ||
        control.kind === 'slider' ||
        (changed && !isOwnBackdrop)
      )
        return [];
      const answers = (step: Step): boolean =>
        step.obstruction?.element.path.join() === obstruction.element.path.join() &&
        step.texts.length > 0 &&
        !step.view.timers;
      // It need not answer every click. An unseen list of options opens over the button that is drawn for it.
      if (!isOwnBackdrop && (allSteps(exploration).some(answers) || obstruction.element.role === 'list')) return [];
      // Boards and canvases are often made of clear layers. One that was faded out is no part of them.
      const isLayered = control.kind === 'surface' || (control.kind === 'box' && control.wiring !== 'own');
      if (isLayered && !(obstruction.isFaded && control.wiring !== 'none' && control.wiring !== 'ambient')) return [];
      // Text may lie over some squares of a board, and is then meant. Over one of a few buttons it is not.
      const standsForIt = (other?: Control): boolean =>
        obstruction.showsText && !obstruction.fallsThrough && !obstruction.tint && peersOf(control, view).length < BOARD
          ? other?.key === control.key
          : other?.family === control.family;
      const reaches = (steps: Step[]): boolean =>
        steps.some((step) => step.done && !step.obstruction && standsForIt(step.control));
      const wasReached = (): boolean =>
        exploration.trails.some(({ screen, steps }) => screen === trail.screen && reaches(steps));
      // A start screen or a menu lies over what can be used at other times.
      if (obstruction.holdsControls && (exploration.ranOutOf !== undefined || reaches(allSteps(exploration))))
        return [];
      // A lock may restyle what it locks, and so change its key.
      const isIt = ({ key, role, name }: Control): boolean =>
        key === control.key || (name !== '' && name === control.name && role === control.role);
      const wasOpen = ({ view }: Step): boolean => view.controls.some((one) => isIt(one) && !one.fallsThrough);
      const isMeant =
        (obstruction.fallsThrough && soFar.some(wasOpen)) ||
        ((obstruction.fallsThrough || obstruction.showsText || obstruction.tint) && wasReached());
      const [it, cover] = [nameElement(element), obstruction.element.path.at(-1)];
      const why = obstruction.fallsThrough
        ? words.fallsThrough
        : obstruction.tint
          ? words.emptyLayer(cover)
          : words.unseenCover(cover);
      return [
        {
          id: obstruction.fallsThrough ? control.family : (cover ?? ''),
          message: words.blocked(it, why),
          doubt: doubtAbout(soFar) ?? (isMeant ? words.mayBeMeant : undefined),
          element,
          // The click may have closed the popup, so it cannot be made again.
          ...(!isOwnBackdrop && { followUp: [WAIT_FOR_CALM, action], lasting: true, drawn: true }),
          symptom: { kind: 'unreachable' },
        },
      ];
    }),
  async *investigate(exploration, lab) {
    for await (const { trail, closing, opening } of leftCovers(exploration, lab)) {
      const after = [`await ${locatorOf(opening.element)}.click({ trial: true, timeout: 3000 });`];
      const suspicion: Suspicion = {
        id: `left by ${closing.control?.key}`,
        step: trail.steps.indexOf(closing),
        message: words.leftCover(nameElementOf(closing)),
        doubt: doubtAbout(trail.steps),
        element: closing.element,
        symptom: { kind: 'custom', after },
      };
      yield { trail, suspicion };
    }
    for await (const trail of takenClicks(exploration, lab)) {
      const step = trail.steps.at(-1) as Step;
      const cover = step.obstruction?.element.path.at(-1);
      const suspicion: Suspicion = {
        id: cover ?? '',
        step: trail.steps.length - 1,
        message: words.blocked(nameElementOf(step), words.unseenCover(cover)),
        doubt: doubtAbout(trail.steps),
        element: step.element,
        symptom: { kind: 'unreachable' },
      };
      yield { trail, suspicion };
    }
  },
} satisfies Rule;

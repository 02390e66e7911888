import { say, wordsOfRule } from '../../language/say.js';
import { WAIT_FOR_CALM } from '../record/action.js';
import { allSteps, notesOf, type Exploration, type Step } from '../record/trail.js';
import { doubtAbout } from './shared/doubts.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('blank', {
  en: { never: 'The page never shows anything.', later: 'The page goes blank and stays so.' },
  ko: { never: '페이지에 아무것도 표시되지 않습니다.', later: '페이지가 빈 화면이 된 채 돌아오지 않습니다.' },
});

export default {
  name: 'blank',
  level: 'error',
  rank: 50,
  docs: {
    when: 'nothing is ever shown, or an action leaves an empty screen with nothing to do',
    example: 'content that waits for an event named `loaded`',
    spares: 'a splash that ends; a page that is only a drawing',
  },
  inspect(trail, exploration) {
    const never = isNeverShown(exploration);
    return eachStep(trail, (step, soFar) => {
      if (isShowing(step) || step.hang || !step.view.url.startsWith('http')) return [];
      // A screen with nothing on it and nothing to do is the end, whatever came before.
      const isEnd =
        soFar.some(isShowing) &&
        soFar[soFar.findLastIndex(isShowing) + 1]?.changed &&
        step.view.controls.length === 0 &&
        !step.view.listensForKeys;
      if (!never && !isEnd) return [];
      return [
        {
          id: never ? 'never' : 'later',
          message: never ? words.never : words.later,
          doubt:
            doubtAbout(soFar) ?? (notesOf(soFar, 'missing-device').length > 0 ? say.findings.lacksDevice : undefined),
          ...{ followUp: [WAIT_FOR_CALM], lasting: true, tentative: true, drawn: true },
          symptom: { kind: 'blank' },
        },
      ];
    });
  },
} satisfies Rule;

export function isNeverShown(exploration: Exploration): boolean {
  return !allSteps(exploration).some((step) => isShowing(step) || step.hang);
}

function isShowing({ view, notes }: Step): boolean {
  return view.shown || notes.some(({ kind }) => kind === 'dialog');
}

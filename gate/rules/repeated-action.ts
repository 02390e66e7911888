// Three ways in which one wish of a user is carried out twice.
import { withParticle } from '../../language/text.js';
import { doubleEnters, SYLLABLE, WORD, type DoubleEnter } from '../experiment/users/composing.js';
import { doubleSubmits, type DoubleSubmit } from '../experiment/users/double-click.js';
import { runawayTimers, type RunawayTimer } from '../experiment/users/second-start.js';
import { nameElementOf } from '../record/describe.js';
import { excerpt } from '../record/text.js';
import type { Step } from '../record/trail.js';
import { proofOf } from './shared/proof.js';
import type { Proof, Rule, Symptom } from './shared/rule.js';

const DOUBTS = {
  quick: {
    en: 'its server answered at once, and it takes a slow line to see this',
    ko: '서버가 바로 응답했으므로 회선이 느릴 때만 생깁니다',
  },
  unsent: {
    en: 'its writes were blocked, and its server may answer too soon for this',
    ko: '쓰기 요청을 차단해서 서버가 얼마나 빨리 응답하는지 알 수 없습니다',
  },
  leftOver: { en: 'nothing was seen to be done twice', ko: '두 번 실행된 것은 확인되지 않았습니다' },
  drawing: {
    en: 'the canvas may only be drawing the same picture',
    ko: '캔버스가 같은 그림을 다시 그리는 것일 수 있습니다',
  },
  query: { en: 'the request may only ask for something', ko: '조회만 하는 요청일 수 있습니다' },
};

export default {
  name: 'repeated-action',
  level: 'error',
  rank: 103,
  docs: {
    when: 'Enter during Hangul composition [acts twice](other-users.md#twice-in-place-of-once), a second Start leaves a timer that Stop no longer stops, or a double click on a slow submit sends twice',
    example: 'a `keydown` handler that ignores `event.isComposing` adds a word, and then its last syllable',
    spares: 'a form that submits by itself; counters, and whatever else is meant to repeat',
  },
  async *investigate(exploration, lab) {
    for await (const found of doubleEnters(exploration, lab)) yield ofEnter(found);
    for await (const found of runawayTimers(exploration, lab)) yield ofStart(found);
    for await (const found of doubleSubmits(exploration, lab)) yield ofSubmit(found);
  },
} satisfies Rule;

function ofEnter({ composing, complete, resent, surplus }: DoubleEnter): Proof {
  const step = composing.steps.at(-1) as Step;
  const field = nameElementOf(step);
  const text = excerpt(surplus?.text ?? '', 60);
  const outcome = resent
    ? {
        en: `acts twice: it sends POST ${resent.path} twice`,
        ko: `두 번 실행되어 POST ${resent.path} 요청을 두 번 보냅니다`,
      }
    : surplus
      ? { en: `acts twice: the second time brings up "${text}"`, ko: `두 번 실행되어 "${text}" 내용이 더 나타납니다` }
      : { en: `leaves "${SYLLABLE}" in the field`, ko: `입력란에 "${SYLLABLE}" 글자가 남습니다` };
  return proofOf(composing, step, {
    id: `enter ${step.control?.family}`,
    message: {
      en: `Enter in ${field.en}, while Hangul is being composed, ${outcome.en}. Ignore a key whose isComposing is true, or whose keyCode is 229.`,
      ko: `${field.ko}에서 한글을 조합하는 중에 Enter를 누르면 ${outcome.ko}. isComposing이 true이거나 keyCode가 229인 키는 무시하세요.`,
    },
    symptom: symptomOf({ resent, surplus }) ?? { kind: 'surplus', text: SYLLABLE, unless: WORD, most: 0 },
    contrast: { trail: complete, label: { en: 'With the syllable complete', ko: '조합을 마친 뒤' } },
    doubt: resent || surplus ? undefined : DOUBTS.leftOver,
  });
}

function ofStart({ twice, once, start, stop, shows, restless }: RunawayTimer): Proof {
  const [starter, stopper] = [nameElementOf(start), nameElementOf(stop)];
  return proofOf(twice, start, {
    id: `start ${start.control?.sort}`,
    message: {
      en: `A second click on ${starter.en} starts a second timer, which ${stopper.en} no longer stops.`,
      ko: `${withParticle(starter.ko, 'object')} 두 번 누르면 타이머가 하나 더 시작되어, ${withParticle(stopper.ko, 'object')} 눌러도 멈추지 않습니다.`,
    },
    symptom: shows === 'drawing' ? undefined : { kind: 'running', most: shows === 'text' ? restless : undefined },
    contrast: { trail: once, label: { en: 'Started once', ko: '한 번만 시작했을 때' } },
    doubt: shows === 'drawing' ? DOUBTS.drawing : undefined,
  });
}

function ofSubmit({ double, single, resent, surplus, mayBeQuery, isQuick, isUnsent }: DoubleSubmit): Proof {
  const step = double.steps.findLast(({ action }) => action.kind === 'double-click') as Step;
  const button = nameElementOf(step);
  const outcome = resent
    ? { en: `sends POST ${resent.path} twice`, ko: `POST ${resent.path} 요청을 두 번 보냅니다` }
    : { en: `adds "${surplus?.text}" twice`, ko: `"${surplus?.text}" 항목이 두 번 추가됩니다` };
  return proofOf(double, step, {
    id: `submit ${step.control?.sort}`,
    message: {
      en: `A double click on ${button.en} ${outcome.en}, as it still takes clicks while it waits for the answer.`,
      ko: `${withParticle(button.ko, 'subject')} 응답을 기다리는 동안에도 눌려서, 더블 클릭하면 ${outcome.ko}.`,
    },
    symptom: symptomOf({ resent, surplus }),
    contrast: { trail: single, label: { en: 'With one click', ko: '한 번 클릭했을 때' } },
    doubt: mayBeQuery ? DOUBTS.query : isQuick ? DOUBTS.quick : isUnsent ? DOUBTS.unsent : undefined,
  });
}

function symptomOf({ resent, surplus }: Pick<DoubleSubmit, 'resent' | 'surplus'>): Symptom | undefined {
  return resent ? { kind: 'resent', ...resent } : surplus && { kind: 'surplus', ...surplus };
}

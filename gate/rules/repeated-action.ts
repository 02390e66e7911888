// Three ways in which one wish of a user is carried out twice.
import { withParticle } from '../../language/ko/grammar.js';
import { wordsOfRule } from '../../language/say.js';
import { doubleEnters, SYLLABLE, WORD, type DoubleEnter } from '../experiment/users/composing.js';
import { doubleSubmits, type DoubleSubmit } from '../experiment/users/double-click.js';
import { runawayTimers, type RunawayTimer } from '../experiment/users/second-start.js';
import { nameElementOf } from '../record/describe.js';
import { excerpt } from '../record/text.js';
import type { Step } from '../record/trail.js';
import { proofOf } from './shared/proof.js';
import type { Proof, Rule, Symptom } from './shared/rule.js';

const words = wordsOfRule('repeated-action', {
  en: {
    doubts: {
      quick: 'its server answered at once, and it takes a slow line to see this',
      unsent: 'its writes were blocked, and its server may answer too soon for this',
      leftOver: 'nothing was seen to be done twice',
      drawing: 'the canvas may only be drawing the same picture',
      query: 'the request may only ask for something',
    },
    composingSendsTwice: (path: string) => `acts twice: it sends POST ${path} twice`,
    composingShowsTwice: (text: string) => `acts twice: the second time brings up "${text}"`,
    leavesSyllable: (syllable: string) => `leaves "${syllable}" in the field`,
    enterWhileComposing: (field: string, outcome: string) =>
      `Enter in ${field}, while Hangul is being composed, ${outcome}. Ignore a key whose isComposing is true, or whose keyCode is 229.`,
    syllableComplete: 'With the syllable complete',
    secondTimer: (starter: string, stopper: string) =>
      `A second click on ${starter} starts a second timer, which ${stopper} no longer stops.`,
    startedOnce: 'Started once',
    sendsTwice: (path: string) => `sends POST ${path} twice`,
    addsTwice: (text: string | undefined) => `adds "${text}" twice`,
    doubleClick: (button: string, outcome: string) =>
      `A double click on ${button} ${outcome}, as it still takes clicks while it waits for the answer.`,
    oneClick: 'With one click',
  },
  ko: {
    doubts: {
      quick: '서버가 바로 응답했으므로 회선이 느릴 때만 생깁니다',
      unsent: '쓰기 요청을 차단해서 서버가 얼마나 빨리 응답하는지 알 수 없습니다',
      leftOver: '두 번 실행된 것은 확인되지 않았습니다',
      drawing: '캔버스가 같은 그림을 다시 그리는 것일 수 있습니다',
      query: '조회만 하는 요청일 수 있습니다',
    },
    composingSendsTwice: (path) => `두 번 실행되어 POST ${path} 요청을 두 번 보냅니다`,
    composingShowsTwice: (text) => `두 번 실행되어 "${text}" 내용이 더 나타납니다`,
    leavesSyllable: (syllable) => `입력란에 "${syllable}" 글자가 남습니다`,
    enterWhileComposing: (field, outcome) =>
      `${field}에서 한글을 조합하는 중에 Enter를 누르면 ${outcome}. isComposing이 true이거나 keyCode가 229인 키는 무시하세요.`,
    syllableComplete: '조합을 마친 뒤',
    secondTimer: (starter, stopper) =>
      `${withParticle(starter, 'object')} 두 번 누르면 타이머가 하나 더 시작되어, ${withParticle(stopper, 'object')} 눌러도 멈추지 않습니다.`,
    startedOnce: '한 번만 시작했을 때',
    sendsTwice: (path) => `POST ${path} 요청을 두 번 보냅니다`,
    addsTwice: (text) => `"${text}" 항목이 두 번 추가됩니다`,
    doubleClick: (button, outcome) =>
      `${withParticle(button, 'subject')} 응답을 기다리는 동안에도 눌려서, 더블 클릭하면 ${outcome}.`,
    oneClick: '한 번 클릭했을 때',
  },
});

export default {
  name: 'repeated-action',
  level: 'error',
  rank: 103,
  topic: 'devices',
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
    ? words.composingSendsTwice(resent.path)
    : surplus
      ? words.composingShowsTwice(text)
      : words.leavesSyllable(SYLLABLE);
  return proofOf(composing, step, {
    id: `enter ${step.control?.family}`,
    message: words.enterWhileComposing(field, outcome),
    symptom: symptomOf({ resent, surplus }) ?? { kind: 'surplus', text: SYLLABLE, unless: WORD, most: 0 },
    contrast: { trail: complete, label: words.syllableComplete },
    doubt: resent || surplus ? undefined : words.doubts.leftOver,
  });
}

function ofStart({ twice, once, start, stop, shows, restless }: RunawayTimer): Proof {
  const [starter, stopper] = [nameElementOf(start), nameElementOf(stop)];
  return proofOf(twice, start, {
    id: `start ${start.control?.sort}`,
    message: words.secondTimer(starter, stopper),
    symptom: shows === 'drawing' ? undefined : { kind: 'running', most: shows === 'text' ? restless : undefined },
    contrast: { trail: once, label: words.startedOnce },
    doubt: shows === 'drawing' ? words.doubts.drawing : undefined,
  });
}

function ofSubmit({ double, single, resent, surplus, mayBeQuery, isQuick, isUnsent }: DoubleSubmit): Proof {
  const step = double.steps.findLast(({ action }) => action.kind === 'double-click') as Step;
  const button = nameElementOf(step);
  const outcome = resent ? words.sendsTwice(resent.path) : words.addsTwice(surplus?.text);
  return proofOf(double, step, {
    id: `submit ${step.control?.sort}`,
    message: words.doubleClick(button, outcome),
    symptom: symptomOf({ resent, surplus }),
    contrast: { trail: single, label: words.oneClick },
    doubt: mayBeQuery ? words.doubts.query : isQuick ? words.doubts.quick : isUnsent ? words.doubts.unsent : undefined,
  });
}

function symptomOf({ resent, surplus }: Pick<DoubleSubmit, 'resent' | 'surplus'>): Symptom | undefined {
  return resent ? { kind: 'resent', ...resent } : surplus && { kind: 'surplus', ...surplus };
}

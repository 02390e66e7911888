import { wordsOfRule } from '../../language/say.js';
import { LIMITS } from '../record/limits.js';
import { notesOf } from '../record/trail.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('hang', {
  en: {
    busy: (busySeconds: number) =>
      `The page stops answering: it computes for more than ${busySeconds} s without a break.`,
    silent: (silentSeconds: number) => `The page does not answer for ${silentSeconds} s.`,
    memory: (memoryMegabytes: number) => `The page takes more than ${memoryMegabytes} MB of memory.`,
    crash: 'The page crashes its tab.',
    consoleFlood: (consoleMessagesASecond: number) =>
      `The page floods the console with more than ${consoleMessagesASecond} messages a second.`,
    windowFlood: (windowsAStep: number) => `The page opens more than ${windowsAStep} windows in one go.`,
  },
  ko: {
    busy: (busySeconds) => `페이지가 ${busySeconds}초 넘게 쉬지 않고 계산하느라 응답하지 않습니다.`,
    silent: (silentSeconds) => `페이지가 ${silentSeconds}초 동안 응답하지 않습니다.`,
    memory: (memoryMegabytes) => `페이지가 메모리를 ${memoryMegabytes} MB 넘게 씁니다.`,
    crash: '페이지 때문에 탭이 비정상 종료됩니다.',
    consoleFlood: (consoleMessagesASecond) =>
      `페이지가 콘솔에 초당 ${consoleMessagesASecond}개가 넘는 메시지를 쏟아냅니다.`,
    windowFlood: (windowsAStep) => `페이지가 한 번에 창을 ${windowsAStep}개 넘게 엽니다.`,
  },
});

const { busySeconds, silentSeconds, memoryMegabytes, consoleMessagesASecond, windowsAStep } = LIMITS;

const MESSAGES = {
  busy: words.busy(busySeconds),
  silent: words.silent(silentSeconds),
  memory: words.memory(memoryMegabytes),
  crash: words.crash,
  console: words.consoleFlood(consoleMessagesASecond),
  windows: words.windowFlood(windowsAStep),
};

export default {
  name: 'hang',
  level: 'error',
  rank: 10,
  docs: {
    when: 'the page passes one of the [limits](gate.md#limits)',
    example: '`while (seen.size < 7) seen.add(rollDie())`',
    spares: 'a slow answer',
  },
  inspect: (trail) =>
    eachStep(trail, (step) => {
      const cause = step.hang?.cause ?? notesOf([step], 'flood')[0]?.what;
      // Which limit a runaway page meets first can differ from one try to the next, so all have one id.
      return cause
        ? [
            {
              id: 'hang',
              message: MESSAGES[cause],
              place: step.hang?.place,
              element: step.element,
              symptom: { kind: 'hang' },
            },
          ]
        : [];
    }),
} satisfies Rule;

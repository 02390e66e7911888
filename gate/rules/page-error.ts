import { wordsOfRule } from '../../language/say.js';
import { listCallsIn, tryEmptyList, type Breakdown, type ListCall } from '../experiment/lists/empty-lists.js';
import { allSteps, shortUrl } from '../record/trail.js';
import { doubtAbout } from './shared/doubts.js';
import { idOf, logged } from './shared/logged.js';
import type { Proof, Rule } from './shared/rule.js';

const words = wordsOfRule('page-error', {
  en: {
    neverEmpty: 'that list may never be empty',
    uncaught: (message: string) => `Uncaught ${message}`,
    crashes: (message: string) => `crashes: ${message}`,
    goesBlank: 'goes blank.',
    onEmptyList: (path: string | undefined, outcome: string) =>
      `When GET ${path} gives an empty list, the page ${outcome}`,
  },
  ko: {
    neverEmpty: '그 목록은 비는 일이 없을 수도 있습니다',
    uncaught: (message) => `처리되지 않은 오류가 발생합니다: ${message}`,
    crashes: (message) => `페이지에 오류가 발생합니다: ${message}`,
    goesBlank: '페이지가 빈 화면이 됩니다.',
    onEmptyList: (path, outcome) => `GET ${path} 요청이 빈 목록을 돌려주면 ${outcome}`,
  },
});

export default {
  name: 'page-error',
  level: 'error',
  rank: 20,
  docs: {
    when: 'an error or a rejection is not caught, in any state, timer or worker; [an empty list](files-and-failures.md#an-empty-list) crashes the page or leaves it blank',
    example: '`end.textContent = …` when the countdown ends, with no `#end`',
    spares: 'what a blocked request or a missing device caused; what a made-up file lacks',
  },
  inspect: logged('uncaught', words.uncaught),
  async *investigate(exploration, lab) {
    const seen = new Set(allSteps(exploration).flatMap(({ errors }) => errors.map(idOf)));
    for (const list of listCallsIn(exploration)) {
      const breakdown = await tryEmptyList(list, lab);
      // Steps that a user can take are the better proof.
      if (breakdown && !(breakdown.error && seen.has(idOf(breakdown.error)))) yield proofOf(list, breakdown);
    }
  },
} satisfies Rule;

function proofOf({ emptied: { call }, canBeEmpty }: ListCall, { trail, error }: Breakdown): Proof {
  const [path] = call.split('?');
  const outcome = error ? words.crashes(shortUrl(error.message)) : words.goesBlank;
  return {
    trail,
    suspicion: {
      id: error ? idOf(error) : `empty ${path}`,
      step: trail.steps.length - 1,
      message: words.onEmptyList(path, outcome),
      doubt: doubtAbout(trail.steps) ?? (canBeEmpty ? undefined : words.neverEmpty),
      place: error?.place,
      callers: error?.callers,
      symptom: { kind: error ? 'error' : 'blank' },
    },
  };
}

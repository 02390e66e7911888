import { wordsOfRule } from '../../language/say.js';
import { trialsOf } from '../experiment/forms/trials.js';
import { proofOfTrial } from './shared/form-proof.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('loose-form', {
  en: { takes: (submitter: string, values: string) => `The form of ${submitter} takes ${values}.` },
  ko: { takes: (submitter, values) => `${submitter}의 폼이 잘못된 값(${values})을 넣어도 제출됩니다.` },
});

export default {
  name: 'loose-form',
  level: 'warning',
  rank: 180,
  topic: 'entries',
  docs: {
    when: 'a form [takes what its own labels and types rule out](lists-and-forms.md#forms): a required field that is blank or only spaces, a negative price or count, an end before its start, a malformed email address, web address or phone number',
    example: '"Price" takes -7, and the row is added',
    spares: 'optional fields; amounts that may be negative',
  },
  async *investigate(exploration, lab) {
    for await (const trial of trialsOf(exploration, lab)) {
      if (trial.answer !== 'taken') continue;
      yield proofOfTrial(trial, words.takes);
    }
  },
} satisfies Rule;

import { wordsOfRule } from '../../language/say.js';
import { trialsOf } from '../experiment/forms/trials.js';
import { proofOfTrial } from './shared/form-proof.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('silent-refusal', {
  en: {
    refused: (values: string, submitter: string) =>
      `With ${values}, the form of ${submitter} is refused, and nothing says why.`,
  },
  ko: { refused: (values, submitter) => `${submitter}의 폼이 거부되지만 이유를 알려 주지 않습니다: ${values}.` },
});

export default {
  name: 'silent-refusal',
  level: 'warning',
  rank: 185,
  topic: 'entries',
  docs: {
    when: 'a form that takes good values [refuses a bad one, and nothing says why](lists-and-forms.md#forms)',
    example: '`if (!name) return;`',
    spares: "the browser's own message; a disabled button; a field that is marked or gets the focus",
  },
  async *investigate(exploration, lab) {
    for await (const trial of trialsOf(exploration, lab)) {
      if (trial.answer !== 'silent') continue;
      yield proofOfTrial(trial, (submitter, values) => words.refused(values, submitter));
    }
  },
} satisfies Rule;

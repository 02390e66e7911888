import { say, wordsOfRule } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { omissionsIn } from '../experiment/forms/omissions.js';
import { waitFor, type Action } from '../record/action.js';
import { hadMadeUpData } from '../record/made-up.js';
import { maskNumbers } from '../record/text.js';
import {
  actionsOf,
  blockedIn,
  isCodeOrData,
  notesOf,
  typedIn,
  type Exploration,
  type Step,
  type Trail,
} from '../record/trail.js';
import { BROKEN_WORD } from '../record/view.js';
import { isQuoted } from '../source/quotes.js';
import { earlierExplanation, wasBlocked } from './shared/doubts.js';
import { eachStep, type Rule, type Suspicion } from './shared/rule.js';

const words = wordsOfRule('broken-text', {
  en: {
    badData: 'the page may be reporting data that did not suit it',
    shows: (text: string) => `The page shows "${text}".`,
  },
  ko: {
    badData: '맞지 않는 데이터를 알리는 문구일 수 있습니다',
    shows: (text) => `페이지에 깨진 값이 보입니다: "${text}"`,
  },
});

export default {
  name: 'broken-text',
  level: 'error',
  rank: 100,
  topic: 'entries',
  docs: {
    when: '`NaN`, `undefined` or `[object …]` shows in text, a field, a dialog or a canvas',
    example: '`Tip: NaN` once the field is emptied',
    spares:
      'words that the author wrote or the explorer typed; anything in `<code>`; `NaN` that goes away with a number in each field that gave no hint',
  },
  inspect: brokenTextsIn,
  async *investigate(exploration, lab) {
    for await (const { trail, accepted } of omissionsIn(exploration, lab)) {
      if (brokenTextsIn(accepted, exploration).length > 0) continue;
      const lasting = brokenTextsIn(trail, exploration).filter(({ step }) => step === trail.steps.length - 1);
      const contrast = { trail: accepted, label: say.findings.withGoodValues };
      yield* lasting.map((suspicion) => ({ trail, suspicion: { ...suspicion, contrast } }));
    }
  },
} satisfies Rule;

function brokenTextsIn(trail: Trail, exploration: Exploration): Suspicion[] {
  return eachStep(trail, (step, soFar) => {
    const alerts = notesOf([step], 'dialog').flatMap(({ text }) => {
      const word = BROKEN_WORD.exec(text)?.[0];
      return word ? [{ word, text, element: undefined }] : [];
    });
    const shown = [...step.view.brokenTexts, ...alerts].filter(
      (one) => !isQuoted(one, exploration) && !typedIn(soFar).some((typed) => typed.includes(one.word)),
    );
    const blocked = shown.length > 0 ? blockedIn(soFar).find(isCodeOrData) : undefined;
    if (blocked?.blocked === 'write') return [];
    return shown.slice(0, 3).map(({ word, text, element }) => ({
      id: `${word} ${maskNumbers(element?.path.join() ?? 'dialog')}`,
      message: words.shows(text),
      doubt: blocked ? wasBlocked(blocked) : (earlierExplanation(soFar)?.reason ?? doubtAboutData(text, soFar)),
      element,
      route: word === 'NaN' ? fairRoute(soFar) : undefined,
      // What shows before the first tick of a page is gone before anyone reads it.
      ...(step.loaded && element && { followUp: [waitFor(1500)], lasting: true }),
      symptom: { kind: 'text', word },
    }));
  });
}

/** The explorer makes up its files and the JSON that it types, and an honest refusal of that may quote the error. */
function doubtAboutData(text: string, steps: Step[]): Text | undefined {
  if (hadMadeUpData(steps)) return say.findings.unsuitedFile;
  const isRefusal = /propert(y|ies) of undefined/.test(text) && typedIn(steps).some((typed) => typed.startsWith('{'));
  return isRefusal ? words.badData : undefined;
}

/** NaN must also show with a number in every field that may have wanted one, and for a user who takes a second. */
function fairRoute(steps: Step[]): Action[] {
  const route = actionsOf(steps).map((action): Action =>
    action.kind === 'fill' && action.guessed ? { ...action, value: '12' } : action,
  );
  return steps.at(-2)?.view.timers && route.length > 1 ? route.toSpliced(-1, 0, waitFor(1100, 20)) : route;
}

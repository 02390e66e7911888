import { sourceTextOf } from '../code/mentions.js';
import { waitFor, type Action } from '../record/action.js';
import { maskNumbers } from '../record/text.js';
import { actionsOf, notesOf, typedIn, type Exploration, type Step } from '../record/trail.js';
import { BROKEN_WORD, type BrokenText } from '../record/view.js';
import { eachStep, type Check } from './check.js';
import { blockedIn, earlierExcuse, isCodeOrData } from './excuses.js';

const CONTEXT = 10;

export const brokenText: Check = (trail, exploration) =>
  eachStep(trail, (step, soFar) => {
    const alerts = notesOf([step], 'dialog').flatMap(({ text }) => {
      const word = BROKEN_WORD.exec(text)?.[0];
      return word ? [{ word, text, element: undefined }] : [];
    });
    const shown = [...step.view.brokenTexts, ...alerts].filter(
      (one) => !isAuthored(one, exploration) && !typedIn(soFar).some((typed) => typed.includes(one.word)),
    );
    if (shown.length === 0) return [];
    const blocked = blockedIn(soFar).find(isCodeOrData);
    if (blocked?.blocked === 'write') return [];
    return shown.slice(0, 3).map(({ word, text, element }) => ({
      rule: 'broken-text',
      id: `${word} ${maskNumbers(element?.path.join() ?? 'dialog')}`,
      message: `The page shows "${text}".`,
      doubt: blocked
        ? `${new URL(blocked.url).host} was blocked`
        : (earlierExcuse(soFar)?.reason ?? aboutData(text, soFar)),
      element,
      route: word === 'NaN' ? fairRoute(soFar) : undefined,
      // What shows before the first tick of a page is gone before anyone reads it.
      ...(step.loaded && element && { followUp: [waitFor(1500)], lasting: true }),
      symptom: { kind: 'text', word },
    }));
  });

/** The explorer makes up the JSON that it types, and an honest refusal of it may quote the error. */
function aboutData(text: string, steps: Step[]): string | undefined {
  const isRefusal = /propert(y|ies) of undefined/.test(text) && typedIn(steps).some((typed) => typed.startsWith('{'));
  return isRefusal ? 'the page may be reporting data that did not suit it' : undefined;
}

/** NaN must also show with a number in every field that may have wanted one, and for a user who takes a second. */
function fairRoute(steps: Step[]): Action[] {
  const route = actionsOf(steps).map((action): Action =>
    action.kind === 'fill' && action.guessed ? { ...action, value: '12' } : action,
  );
  return steps.at(-2)?.view.timers && route.length > 1 ? route.toSpliced(-1, 0, waitFor(1100, 20)) : route;
}

/** The author wrote the word there, in prose, in a quiz's answer or in a sample of code. */
function isAuthored({ word, text }: Pick<BrokenText, 'word' | 'text'>, exploration: Exploration): boolean {
  const source = sourceTextOf(exploration);
  if (!source.includes(word)) return false;
  const at = text.indexOf(word);
  const before = /[\p{L}\d]+\s?$/u.exec(text.slice(0, at))?.[0] ?? '';
  const after = /^\s?[\p{L}\d]+/u.exec(text.slice(at + word.length))?.[0] ?? '';
  if (
    (before && source.includes(before + word) && !/^(return|typeof|is)$/.test(before)) ||
    (after && source.includes(word + after))
  )
    return true;
  if (text !== word && source.includes(text.replace(/^…|…$/g, ''))) return true;
  // A sample of code is known by the signs around the word, however its lines were broken or escaped.
  const around = bareOf(text.slice(Math.max(0, at - CONTEXT), at + word.length + CONTEXT));
  if (around.length >= word.length + CONTEXT && bareOf(source).includes(around)) return true;
  // The bare word as a string or as an element's text, but not in a test such as `typeof x === 'undefined'`.
  const escaped = word.replace(/[[\]]/g, '\\$&');
  return new RegExp(`(?<![=!]=\\s*)(['"\`])${escaped}\\1(?!\\s*[=!]=)|>\\s*${escaped}\\s*<`).test(source);
}

function bareOf(text: string): string {
  return text.replace(/\\n|&(lt|gt|amp|quot);|[\s\\<>&"]/g, '');
}

import { isCheck } from '../steps/command.js';
import { matchBuiltIn } from '../steps/match.js';
import { withPlainQuotes } from '../steps/wording.js';

/** Outside quotes: before an even number of them. */
const JOINT = /(?:[,;.]? (?:and then|and|then|그리고|그러면) |[,;.] )(?=(?:[^"]*"[^"]*")*[^"]*$)/i;

/** A sentence that only strings built-in steps together needs no model. */
export function featureOfSteps(sentence: string): string | undefined {
  const steps = withPlainQuotes(sentence.normalize('NFC'))
    .split(JOINT)
    .map((part) => part.replace(/^(given|when|then|먼저|만약|만일) /i, ''))
    .map(
      (part) =>
        [part, `I ${part}`].flatMap((text) => matchBuiltIn({ text })?.map((command) => ({ text, command })) ?? [])[0],
    );
  if (!steps.every((step) => step !== undefined)) return undefined;
  const name = steps.at(-1)?.text ?? '';
  return [
    `Feature: ${name}`,
    `  Scenario: ${name}`,
    ...steps.map(({ text, command }) => `    ${isCheck(command) ? 'Then' : 'When'} ${text}`),
    '',
  ].join('\n');
}

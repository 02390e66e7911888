import { CucumberExpression, ParameterType, ParameterTypeRegistry } from '@cucumber/cucumber-expressions';
import { distance } from 'fastest-levenshtein';
import { TranslatedError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import type { LearnedStep } from '../learned.js';
import { BUILT_INS, type BuiltIn } from './catalog.js';
import type { Command, Direction } from './command.js';
import { keyNamed } from './keys.js';
import { canonicalWording, frameOf, NOUN, withPlainQuotes } from './wording.js';

/** A step as Gherkin gives it. */
export interface StepText {
  text: string;
  table?: string[][];
  docString?: string;
}

/** A step that is known, but cannot be used as it is written. */
export class StepFault extends TranslatedError {}

const STRING = '"(?:[^"\\\\]|\\\\.)*"';
const unquote = (value: string): string =>
  value.startsWith('"') ? value.slice(1, -1).replace(/\\(["\\])/g, '$1') : value;

// prettier-ignore
const DIRECTIONS: Record<string, Direction> = {
  up: 'up', down: 'down', left: 'left', right: 'right', 위: 'up', 아래: 'down', 왼: 'left', 오른: 'right',
};
const directionIn = (words: string) => Object.entries(DIRECTIONS).find(([word]) => words.includes(word))?.[1];

const registry = new ParameterTypeRegistry();
const define = (names: string[], pattern: string, read: (value: string) => unknown): void =>
  names.forEach((name) => registry.defineParameterType(new ParameterType(name, pattern, null, read, false)));
define(['name', 'text', 'area'], STRING, unquote);
define(['key'], `${STRING}|[\\w+가-힣]+?`, unquote);
define(['width', 'height', 'status'], '\\d{2,4}', Number);
define(['seconds'], '\\d{1,3}(?:\\.\\d+)?', Number);
define(['direction'], `(?:to the )?(?:${Object.keys(DIRECTIONS).join('|')})(?:쪽)?(?:으?로)?`, directionIn);
// Words that only make a step read well.
define(['noun'], NOUN, () => undefined);
define(['the'], '(?:the )?(?:text |button |link |field |checkbox )?', () => undefined);
define(['place'], '(?: ?(?:항목|행|줄|카드|영역|섹션|창))?(?:의|에서|에| 옆의| 옆에| 안의)', () => undefined);
define(['by'], ' ?[x×] ?| by ', () => undefined);

const EXPRESSIONS = BUILT_INS.flatMap((builtIn) =>
  builtIn.phrases.map((phrase) => ({ builtIn, expression: new CucumberExpression(phrase, registry) })),
);

/** What a built-in step means, or undefined if there is no such step. */
export function matchBuiltIn(step: StepText): Command[] | undefined {
  const wording = canonicalWording(step.text);
  for (const { builtIn, expression } of EXPRESSIONS) {
    const given = expression.match(wording)?.map((one) => [one.getParameterType().name, one.getValue(null)] as const);
    if (!given) continue;
    const values = Object.fromEntries(given.filter(([, value]) => value != null)) as Record<string, unknown>;
    return withArgument({ ...builtIn.command, ...values }, builtIn, step).map(checked);
  }
  return undefined;
}

/** Gives the function that finds which of these a step uses. */
export function learnedMatcher(learned: LearnedStep[]): (step: StepText) => Command[] | undefined {
  const plain = new ParameterTypeRegistry();
  const expressions = learned.map((step) => ({ step, expression: new CucumberExpression(step.phrase, plain) }));
  return (written) => {
    for (const { step, expression } of expressions) {
      const values = expression.match(withPlainQuotes(written.text))?.map((one) => one.getValue<string | number>(null));
      if (!values) continue;
      const argument = argumentFor(step, step.parameters[values.length], written);
      return [{ do: 'learned', phrase: step.phrase, values: [...values.map((value) => value ?? ''), ...argument] }];
    }
    return undefined;
  };
}

function argumentFor({ code }: LearnedStep, parameter: string | undefined, { table, docString }: StepText) {
  const given = [table, docString].filter((one) => one !== undefined);
  const isUsed = parameter !== undefined && code.split(/\W+/).includes(parameter);
  if (given.length > 1) throw new StepFault(say.gherkin.takesOne);
  if (given.length === 1 && !isUsed) throw new StepFault(say.gherkin.takesNothing);
  if (given.length === 0 && isUsed) throw new StepFault(say.gherkin.needsArgument);
  return given;
}

export function nearestStep(text: string, learned: LearnedStep[] = []): string {
  const frame = frameOf(text).toLowerCase();
  const known = [...BUILT_INS.flatMap(({ examples }) => examples), ...learned.map(({ phrase }) => phrase)];
  const away = (example: string) => distance(frame, frameOf(example).toLowerCase());
  const nearest = known.reduce((best, example) => (away(example) < away(best) ? example : best));
  // The step's own values make the suggestion ready to paste.
  const values = withPlainQuotes(text).match(new RegExp(STRING, 'g')) ?? [];
  return nearest.replace(new RegExp(STRING, 'g'), (example) => values.shift() ?? example);
}

type Draft = BuiltIn['command'];

function withArgument(draft: Draft, { takes }: BuiltIn, { table, docString }: StepText): Draft[] {
  if (takes === undefined) {
    if (table || docString !== undefined) throw new StepFault(say.gherkin.takesNothing);
    return [draft];
  }
  if (table && docString !== undefined) throw new StepFault(say.gherkin.takesOne);
  if (takes === 'text') {
    if (docString === undefined) throw new StepFault(say.gherkin.needsDocString);
    return [{ ...draft, text: docString }];
  }
  if (!table) throw new StepFault(say.gherkin.needsTable);
  if (takes === 'rows') return table.map((cells) => ({ ...draft, text: cells.filter(Boolean).join(' ') }));
  if (table[0]?.length !== 2) throw new StepFault(say.gherkin.needsTwoColumns);
  const hasHeader = /^(field|label|필드|항목)\|(value|값|내용)$/i.test(table[0].join('|'));
  return table.slice(hasHeader ? 1 : 0).map(([name, text]) => ({ ...draft, name, text }));
}

function checked({ key, ...draft }: Draft): Command {
  if (typeof key === 'string') {
    draft.text = keyNamed(key);
    if (!draft.text) throw new StepFault(say.gherkin.notAKey(key));
  }
  const needed = ['fill', 'value', 'answer-dialog'].includes(draft.do) ? [] : [draft.text];
  if ([draft.name, draft.area, ...needed].some((value) => typeof value === 'string' && !value.trim()))
    throw new StepFault(say.gherkin.emptyValue);
  return draft as Command;
}

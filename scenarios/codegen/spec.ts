// A feature as a Playwright spec that needs nothing of Cyclegate.
import { block, comment, literal, specFile, testBlock } from '../../gate/evidence/spec-file.js';
import { titlesOf, type Feature, type Scenario } from '../gherkin/feature.js';
import type { LearnedStep } from '../learned.js';
import type { ScenarioResult } from '../results.js';
import type { Step } from '../steps/bind.js';
import { aftermathOf, isCheck, needsPage, type Command, type LearnedCall } from '../steps/command.js';
import type { Recorded } from '../worker/plan.js';
import { codeOf, type Surroundings } from './commands.js';
import { functionOf } from './steps-module.js';

export interface Draft extends Surroundings {
  feature: Feature<Step>;
  /** From the run in which the feature passed. */
  results: ScenarioResult[];
  learned: LearnedStep[];
  imports: string[];
}

const BLANK_PAGE = '<!doctype html><body style="min-height: 100vh">';

export function specOf(draft: Draft): string {
  return fileOf(draft, 'expect', [], () => true);
}

/** Its assertions alone, on a blank page. A click would fail there, and so hide that they do not. */
export function blankTwinOf(draft: Draft): string {
  const setUp = [
    'const expect = patient.configure({ timeout: 200 });',
    'test.beforeEach(async ({ context }) => {',
    '  test.fail();',
    `  await context.route('**', (route) => route.fulfill({ contentType: 'text/html', body: ${literal(BLANK_PAGE)} }));`,
    '});',
  ];
  const isKept = (command: Command, { isOutcome }: Step) =>
    isCheck(command) || (command.do === 'open' && !command.status) || (command.do === 'learned' && isOutcome);
  return fileOf(draft, 'expect as patient', setUp, isKept);
}

function fileOf(
  draft: Draft,
  expect: string,
  setUp: string[],
  isKept: (command: Command, step: Step) => boolean,
): string {
  const { feature, learned, imports } = draft;
  const calls = feature.scenarios.flatMap(({ steps }) =>
    steps.flatMap(({ commands }) => commands.filter((one) => one.do === 'learned')),
  );
  const functions = learned.flatMap((step) => {
    const { values = [] } = calls.find(({ phrase }) => phrase === step.phrase) ?? {};
    const signature = step.parameters.map(
      (name, index) => `${name}: ${Array.isArray(values[index]) ? 'string[][]' : typeof values[index]}`,
    );
    return ['', comment(`Step: ${step.phrase}`), ...functionOf(step, nameOf(step.phrase, learned), signature)];
  });
  const titles = titlesOf(feature.scenarios);
  const tests = feature.scenarios.flatMap((scenario, index) => [
    ...(index > 0 ? [''] : []),
    ...testBlock(titles[index] ?? '', bodyOf(scenario, draft, isKept), scenario.tags),
  ]);
  return specFile(
    [expect, 'test', ...(learned.length > 0 ? ['type Page'] : [])],
    [...imports, ...setUp, ...functions, '', ...block(`test.describe(${literal(feature.name)}, () => {`, tests, '});')],
  );
}

function bodyOf(
  { steps, line }: Scenario<Step>,
  draft: Draft,
  isKept: (command: Command, step: Step) => boolean,
): string[] {
  const { locators = [] } = draft.results.find((result) => result.line === line) ?? {};
  const recorded = new Map(
    steps.flatMap(({ commands }, at) =>
      commands.map((command, index) => [command, locators[at]?.[index] ?? undefined] as const),
    ),
  );
  const all = [...recorded.keys()];
  const first = all.find((command) => command.do === 'open' || needsPage(command));
  const lines = steps.flatMap((step) => [
    comment(`${step.keyword} ${step.text}`),
    ...step.commands.flatMap((command) => [
      ...(command === first && command.do !== 'open' ? codeOf({ do: 'open', text: '/' }, undefined, draft) : []),
      ...(isKept(command, step)
        ? [
            ...dialogCode(aftermathOf(command, all) ?? [], recorded),
            ...commandCode(command, recorded.get(command), draft),
          ]
        : []),
    ]),
  ]);
  const hasDialogs = all.some((command) => command.do === 'answer-dialog' || recorded.get(command)?.type === 'alert');
  return hasDialogs ? ['const dialogs: string[] = [];', ...lines] : lines;
}

function commandCode(command: Command, recorded: Recorded | undefined, draft: Draft): string[] {
  return command.do === 'learned' ? [callOf(command, draft.learned)] : codeOf(command, recorded, draft);
}

/** A dialog stops the page, so its listener comes before the action that opens it. */
function dialogCode(aftermath: Command[], recorded: Map<Command, Recorded | undefined>): string[] {
  const answer = aftermath.find((command) => command.do === 'answer-dialog');
  if (!answer && !aftermath.some((command) => recorded.get(command)?.type === 'alert')) return [];
  const reply = answer?.accept ? `accept(${answer.text === undefined ? '' : literal(answer.text)})` : 'dismiss()';
  return [`page.once('dialog', (dialog) => {`, '  dialogs.push(dialog.message());', `  void dialog.${reply};`, '});'];
}

function callOf({ phrase, values }: LearnedCall, learned: LearnedStep[]): string {
  return `await ${nameOf(phrase, learned)}(${['page', ...values.map(literal)].join(', ')});`;
}

/** "I add {string} to the cart" is stepAddToTheCart. */
function nameOf(phrase: string, learned: LearnedStep[]): string {
  const spelt = (text: string) =>
    `step${(text.replace(/^I |\{\w*\}/g, '').match(/[a-z]+/gi) ?? [])
      .slice(0, 6)
      .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
      .join('')}`;
  const namesakes = learned.filter((step) => spelt(step.phrase) === spelt(phrase));
  return spelt(phrase) + (namesakes.length > 1 ? namesakes.findIndex((step) => step.phrase === phrase) + 1 : '');
}

import { stripVTControlCharacters } from 'node:util';
import { AstBuilder, compile, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import { IdGenerator, PickleStepType, StepKeywordType } from '@cucumber/messages';
import type * as Gherkin from '@cucumber/messages';
import { say } from '../../language/say.js';
import type { StepText } from '../steps/match.js';
import { faultAt, swallowedStep, syntaxFault } from './faults.js';
import { requireBoundedSize, requireShortStep } from './limits.js';

export interface WrittenStep extends StepText {
  keyword: string;
  line: number;
  /** A Then, or an And or But after one. Such a step never matches by similarity. */
  isOutcome: boolean;
}

export interface Scenario<Step = WrittenStep> {
  name: string;
  /** For an outline, the line of its row of examples. */
  line: number;
  tags: string[];
  steps: Step[];
}

export interface Feature<Step = WrittenStep> {
  /** As it is shown: from the current folder, with forward slashes. */
  file: string;
  name: string;
  source: string;
  scenarios: Scenario<Step>[];
}

/** Backgrounds are put in front of their scenarios, and an outline becomes one scenario a row. */
export function parseFeature(text: string, file: string): Feature {
  const source = tidy(text);
  const newId = IdGenerator.incrementing();
  const language = /^\s*기능:/m.test(source) ? 'ko' : 'en';
  let document: Gherkin.GherkinDocument;
  try {
    document = new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher(language)).parse(source);
  } catch (error) {
    throw syntaxFault(error, source, file);
  }
  const { feature } = document;
  if (!feature) return { file, name: '', source, scenarios: [] };

  const rules = feature.children.flatMap(({ rule }) => rule ?? []);
  const children = [...feature.children, ...rules.flatMap((rule) => rule.children)];
  const outlines = children.flatMap(({ scenario }) => scenario ?? []);
  const blocks = [...outlines, ...children.flatMap(({ background }) => background ?? [])];
  const examples = outlines.flatMap((outline) => outline.examples);
  const backgrounds = children.flatMap(({ background }) => background?.steps ?? []);
  requireBoundedSize(outlines, backgrounds, file);
  for (const block of [feature, ...rules, ...blocks, ...examples]) swallowedStep(block, source, file);
  for (const outline of outlines) requireRunnable(outline, file);

  const written = new Map(blocks.flatMap(({ steps }) => steps).map((step) => [step.id, step]));
  const scenarios = compile(document, file, newId).map((pickle) => ({
    name: pickle.name,
    line: pickle.location?.line ?? 1,
    tags: [...new Set(pickle.tags.map(({ name }) => name))],
    steps: stepsOf(pickle, written, file),
  }));
  return { file, name: feature.name, source, scenarios };
}

/** Playwright needs a title of its own for each test. */
export function titlesOf(scenarios: Scenario<unknown>[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of scenarios) counts.set(name, (counts.get(name) ?? 0) + 1);
  return scenarios.map(({ name, line }) => (name && counts.get(name) === 1 ? name : `${name} (line ${line})`.trim()));
}

/** What editors, terminals and chat programs put into a file unasked. No line moves. */
function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replace(/[\uFEFF\u200B]/g, '')
    .replace(/[\u00A0\u202F\u3000]/g, ' ')
    .replace(/^([ \t]*[^\s"|]+)\t+/gm, '$1 ')
    .replace(
      /^([ \t]*(?:Feature|Background|Scenario(?: Outline)?|Examples|기능|배경|시나리오(?: 개요)?|예)) *[:：]/gm,
      '$1:',
    );
}

function stepsOf(pickle: Gherkin.Pickle, written: Map<string, Gherkin.Step>, file: string): WrittenStep[] {
  let isOutcome = false;
  return pickle.steps.map(({ text, type, argument, astNodeIds }) => {
    const { keyword, keywordType, location } = written.get(astNodeIds[0] ?? '') as Gherkin.Step;
    requireShortStep(text, file, location.line);
    // A "*" goes on as the step before it did.
    if (keywordType !== StepKeywordType.UNKNOWN && type !== PickleStepType.UNKNOWN)
      isOutcome = type === PickleStepType.OUTCOME;
    const table = argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value));
    const docString = argument?.docString?.content;
    return { keyword: keyword.trim(), text, line: location.line, isOutcome, table, docString };
  });
}

/** Gherkin accepts these, and they would pass without having checked a thing. */
function requireRunnable({ steps, examples, keyword, location }: Gherkin.Scenario, file: string): void {
  if (steps.length === 0) throw faultAt(file, location.line, say.gherkin.noSteps, say.gherkin.writeSteps);
  const isOutline = examples.length > 0 || /Outline|Template|개요/.test(keyword);
  if (!isOutline) return;
  if (examples.length === 0 || examples.some(({ tableBody }) => tableBody.length === 0))
    throw faultAt(file, location.line, say.gherkin.noExamples, say.gherkin.addExamples);
  for (const { tableHeader } of examples) {
    const columns = tableHeader?.cells.map(({ value }) => `<${value}>`) ?? [];
    for (const step of steps) {
      const unfilled = step.text.match(/<[\p{L}\d_ -]+>/gu)?.find((name) => !columns.includes(name));
      if (unfilled)
        throw faultAt(
          file,
          step.location.line,
          say.gherkin.unknownColumn(unfilled),
          say.gherkin.useColumns(columns.join(', ')),
        );
    }
  }
}

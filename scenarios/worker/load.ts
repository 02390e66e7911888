// All that a generated test file imports.
import { readFileSync } from 'node:fs';
import { test, type Page, type TestDetails, type TestInfo } from '@playwright/test';
import type { Feature } from '../gherkin/feature.js';
import type { Step } from '../steps/bind.js';
import type { Plan } from './plan.js';
import { play } from './play.js';

export { test };

type TestArguments = [string, TestDetails, (fixtures: { page: Page }, info: TestInfo) => Promise<void>];

const readJson = (path: string): unknown => JSON.parse(readFileSync(path, 'utf8'));
let plan: Plan | undefined;

/** Gives the arguments of `test` for each scenario of a feature, whose copy lies at `path`. */
export function loadFeature(path: string, planPath: string): (index: number) => TestArguments {
  const { file, scenarios } = readJson(`${path}.json`) as Feature<Step>;
  return (index) => {
    const scenario = scenarios[index] as Feature<Step>['scenarios'][number];
    const { name, line, tags } = scenario;
    return [
      name,
      { tag: tags, annotation: { type: 'scenario', description: `${file}:${line}` } },
      ({ page }, info) => play(scenario, path, (plan ??= readJson(planPath) as Plan), page, info, test.step),
    ];
  };
}

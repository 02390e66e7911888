import { readFileSync } from 'node:fs';
import type { TestDetails, TestInfo } from '@playwright/test';
import type { Feature, Scenario } from '../gherkin/feature.js';
import type { Step } from '../steps/bind.js';
import type { Plan } from './plan.js';

type Body<Fixtures> = (fixtures: Fixtures, info: TestInfo) => Promise<void> | undefined;
export type TestArguments<Fixtures> = [string, TestDetails, Body<Fixtures>];

const readJson = (path: string): unknown => JSON.parse(readFileSync(path, 'utf8'));
let plan: Plan | undefined;

/** Reads what suite.ts wrote. The plan is read late, since only a worker needs it. */
export function scenariosAt<Fixtures>(
  stem: string,
  planPath: string,
  bodyOf: (scenario: Scenario<Step>, plan: () => Plan) => Body<Fixtures>,
): (index: number) => TestArguments<Fixtures> {
  const { file, scenarios, group } = readJson(`${stem}.json`) as Feature<Step> & { group?: string };
  return (index) => {
    const scenario = scenarios[index] as Scenario<Step>;
    const { name, line, tags } = scenario;
    const annotation = Object.entries({ scenario: `${file}:${line}`, group }).flatMap(([type, description]) =>
      description ? { type, description } : [],
    );
    return [name, { tag: tags, annotation }, bodyOf(scenario, () => (plan ??= readJson(planPath) as Plan))];
  };
}

// All that a generated test file imports.
import { readFileSync } from 'node:fs';
import { test, type Page, type TestDetails, type TestInfo } from '@playwright/test';
import { drivePage } from '../playwright/driver.js';
import type { Feature, Scenario } from '../gherkin/feature.js';
import type { Step } from '../steps/bind.js';
import { whileLoggedIn } from './logged-in.js';
import type { Plan, SessionPlan } from './plan.js';
import { play } from './play.js';

export { test };

type TestArguments = [string, TestDetails, (fixtures: { page: Page }, info: TestInfo) => Promise<void>];

const LOGGED_OUT = '@logged-out';
const LOGIN_MS = 180_000;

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
      ({ page }, info) => run(scenario, path, (plan ??= readJson(planPath) as Plan), page, info),
    ];
  };
}

function run(scenario: Scenario<Step>, path: string, plan: Plan, page: Page, info: TestInfo): Promise<void> {
  const { session } = plan;
  const driver = drivePage(page, plan);
  if (!session || handlesLogin(scenario, session)) return play(scenario, path, plan, driver, info, test.step);
  info.setTimeout(LOGIN_MS);
  return whileLoggedIn(page, plan, session, (mask) =>
    play(scenario, path, plan, driver, info, (title, step, where) => test.step(title, () => step().catch(mask), where)),
  );
}

/** It says so by a tag, has a saved login of its own, or is the login itself. */
function handlesLogin({ name, line, tags, steps }: Scenario<Step>, { script }: SessionPlan): boolean {
  const hasOwn = steps.some(({ commands }) => commands.some((command) => command.do.endsWith('-login')));
  return tags.includes(LOGGED_OUT) || hasOwn || (script?.scenario.name === name && script.scenario.line === line);
}

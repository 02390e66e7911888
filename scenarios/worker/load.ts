// All that a generated test file imports, for Cyclegate's own browser.
import { test, type Page, type TestInfo } from '@playwright/test';
import { drivePage } from '../playwright/driver.js';
import type { Scenario } from '../gherkin/feature.js';
import type { Step } from '../steps/bind.js';
import { whileLoggedIn } from './logged-in.js';
import type { Plan, SessionPlan } from './plan.js';
import { play } from './play.js';
import { scenariosAt, type TestArguments } from './scenarios.js';

export { test };

interface Fixtures {
  page: Page;
}

const LOGGED_OUT = '@logged-out';
const LOGIN_MS = 180_000;

/** Gives the arguments of `test` for each scenario of a feature, whose copy lies at `path`. */
export function loadFeature(path: string, stem: string, planPath: string): (index: number) => TestArguments<Fixtures> {
  return scenariosAt<Fixtures>(stem, planPath, (scenario, plan) => ({ page }, info) => {
    return run(scenario, path, plan(), page, info);
  });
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

// One app, written four times. bench/gate/frameworks.ts tries every bug in every framework.
import { expect, test } from 'vitest';
import { errorsOf, useBriefGate } from '../support/gate.js';
import { BUGS, buildApp, FRAMEWORKS, type Bug, type Framework } from './build.js';
import { mismatches } from './expected.js';

const gate = useBriefGate(90);

async function check(framework: Framework, bug?: Bug) {
  const folder = gate.folder({});
  await buildApp(framework, bug, folder);
  return gate.checkTarget(folder);
}

test.concurrent.each(FRAMEWORKS)('passes the healthy app in %s', async (framework) => {
  expect(errorsOf(await check(framework))).toEqual([]);
});

const rotation = BUGS.flatMap((bug, index) =>
  [index, index + 1].map((turn) => [bug, FRAMEWORKS[turn % FRAMEWORKS.length]] as const),
);

test.concurrent.each(rotation)('finds %s in %s, and nothing else', async (bug, framework) => {
  expect(mismatches(bug, (await check(framework, bug)).findings)).toEqual([]);
});

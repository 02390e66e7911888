// One app, written four times. bench/gate/frameworks.ts tries every bug in every framework.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { errorsOf, useRecordedGate } from '../support/gate.js';
import { BUGS, buildApp, FRAMEWORKS, type Bug, type Framework } from './build.js';
import { mismatches } from './expected.js';

const gate = useRecordedGate('frameworks', 90);

async function check(framework: Framework, bug?: Bug) {
  const folder = gate.folder({});
  await buildApp(framework, bug, folder);
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  return gate.checkOf(Object.fromEntries(files))();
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

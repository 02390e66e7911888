// Writes features as the files of a Playwright Test suite. Each test stands on its scenario's own line.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { PlaywrightTestConfig } from '@playwright/test';
import { titlesOf, type Feature, type Scenario } from './gherkin/feature.js';
import { builtUrl } from './playwright/launch.js';
import type { Step } from './steps/bind.js';
import type { Plan } from './worker/plan.js';

const SAVES_LOGIN = '@saves-login';
const USES_LOGIN = '@uses-login';

export function loginsIn({ steps }: Scenario<Step>, verb: 'save-login' | 'use-login'): string[] {
  return steps.flatMap(({ commands }) => commands.flatMap((command) => (command.do === verb ? command.text : [])));
}

/** Returns the projects that the suite needs. */
export function writeSuite(features: Feature<Step>[], plan: Plan, folder: string): PlaywrightTestConfig['projects'] {
  const planPath = join(folder, 'plan.json');
  writeFileSync(planPath, JSON.stringify(plan));
  const saved = features.flatMap(({ scenarios }) => scenarios.flatMap((one) => loginsIn(one, 'save-login')));
  const tagged = (scenario: Scenario<Step>): Scenario<Step> => {
    const waits = loginsIn(scenario, 'use-login').some((name) => saved.includes(name));
    const tag = loginsIn(scenario, 'save-login').length > 0 ? [SAVES_LOGIN] : waits ? [USES_LOGIN] : [];
    return { ...scenario, tags: [...scenario.tags, ...tag] };
  };
  for (const { source, ...feature } of features) {
    const path = join(folder, feature.file.replace(/(?<=^|\/)\.\.(?=\/)|:/g, '_'));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, source);
    const titles = titlesOf(feature.scenarios);
    const scenarios = feature.scenarios.map((scenario, index) => ({ ...tagged(scenario), name: titles[index] }));
    writeFileSync(`${path}.json`, JSON.stringify({ ...feature, scenarios }));
    writeFileSync(`${path}.mjs`, testFile(feature, path, planPath));
  }
  // Playwright runs a project's dependencies first, in every shard that needs them.
  const inOrder = [
    { name: 'logins', grep: new RegExp(SAVES_LOGIN) },
    { name: 'logged-in', grep: new RegExp(USES_LOGIN), dependencies: ['logins'] },
    { grepInvert: new RegExp(`${SAVES_LOGIN}|${USES_LOGIN}`) },
  ];
  return saved.length > 0 ? inOrder : undefined;
}

function testFile({ name, scenarios }: Omit<Feature, 'source'>, path: string, planPath: string): string {
  const [loader, title, ...paths] = [builtUrl('worker/load.js'), name, path, planPath].map((text) =>
    JSON.stringify(text).replace(/[\u2028\u2029]/g, ' '),
  );
  const lines = [
    `import { test, loadFeature } from ${loader}; const at = loadFeature(${paths.join()}); test.describe(${title}, () => {`,
  ];
  for (const [index, { line }] of scenarios.entries()) lines[line - 1] = `test(...at(${index}));`;
  // Line n comes from line n.
  const map = { version: 3, sources: [basename(path)], names: [], mappings: `AAAA${';AACA'.repeat(lines.length)}` };
  const mapUrl = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`;
  return `${lines.join('\n')}\n});\n//# sourceMappingURL=${mapUrl}\n`;
}

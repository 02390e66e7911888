// Writes features as the files of a Playwright Test suite. Each test stands on its scenario's own line.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { PlaywrightTestConfig } from '@playwright/test';
import { sessionsOf } from './devices/device.js';
import { titlesOf, type Feature, type Scenario } from './gherkin/feature.js';
import type { Group } from './groups.js';
import { builtUrl } from './playwright/launch.js';
import type { Step } from './steps/bind.js';
import type { Plan } from './worker/plan.js';

const SAVES_LOGIN = '@saves-login';
const USES_LOGIN = '@uses-login';

export function loginsIn({ steps }: Scenario<Step>, verb: 'save-login' | 'use-login'): string[] {
  return steps.flatMap(({ commands }) => commands.flatMap((command) => (command.do === verb ? command.text : [])));
}

/** Returns the projects that the suite needs. */
export function writeSuite(groups: Group[], plan: Plan, folder: string): PlaywrightTestConfig['projects'] {
  const planPath = join(folder, 'plan.json');
  writeFileSync(planPath, JSON.stringify(plan));
  const all = groups.flatMap(({ features }) => features.flatMap(({ scenarios }) => scenarios));
  const saved = all.flatMap((scenario) => loginsIn(scenario, 'save-login'));
  const tagged = (scenario: Scenario<Step>): Scenario<Step> => {
    const waits = loginsIn(scenario, 'use-login').some((name) => saved.includes(name));
    const tag = loginsIn(scenario, 'save-login').length > 0 ? [SAVES_LOGIN] : waits ? [USES_LOGIN] : [];
    return { ...scenario, tags: [...scenario.tags, ...tag] };
  };
  for (const group of groups)
    for (const { source, ...feature } of group.features) {
      const path = join(folder, feature.file.replace(/(?<=^|\/)\.\.(?=\/)|:/g, '_'));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, source);
      const titles = titlesOf(feature.scenarios);
      const scenarios = feature.scenarios.map((scenario, index) => ({ ...tagged(scenario), name: titles[index] }));
      const stem = path + suffixOf(group);
      writeFileSync(`${stem}.json`, JSON.stringify({ ...feature, scenarios, group: group.devices[0]?.group }));
      writeFileSync(`${stem}.mjs`, testFile(feature, group, [path, stem, planPath]));
    }
  if (groups.some(({ devices }) => devices.length > 0))
    return groups.map((group) => ({
      name: group.name,
      testMatch: new RegExp(`\\${suffixOf(group)}\\.mjs$`),
      workers: sessionsOf(group.devices),
    }));
  // Playwright runs a project's dependencies first, in every shard that needs them.
  const inOrder = [
    { name: 'logins', grep: new RegExp(SAVES_LOGIN) },
    { name: 'logged-in', grep: new RegExp(USES_LOGIN), dependencies: ['logins'] },
    { grepInvert: new RegExp(`${SAVES_LOGIN}|${USES_LOGIN}`) },
  ];
  return saved.length > 0 ? inOrder : undefined;
}

/** Reports show a test file's name, as cart.feature.android.mjs. */
function suffixOf({ name, devices }: Group): string {
  const plain = name.replace(/[^a-z\d]/g, (other) => (other === ' ' ? '-' : `_${other.charCodeAt(0)}_`));
  return devices.length > 0 ? `.${plain}` : '';
}

function testFile(
  { name, scenarios }: Omit<Feature, 'source'>,
  group: Group,
  place: [path: string, stem: string, planPath: string],
): string {
  // A viewer of JUnit would take one name in two groups for one test.
  const [module, heading] = group.devices[0] ? ['on-device', `${name} (${group.name})`] : ['load', name];
  const [loader, title, ...given] = [builtUrl(`worker/${module}.js`), heading, ...place].map((value) =>
    JSON.stringify(value).replace(/[\u2028\u2029]/g, ' '),
  );
  const lines = [
    `import { test, loadFeature } from ${loader}; const at = loadFeature(${given.join()}); test.describe(${title}, () => {`,
  ];
  for (const [index, { line }] of scenarios.entries()) lines[line - 1] = `test(...at(${index}));`;
  // Line n comes from line n.
  const map = { version: 3, sources: [basename(place[0])], names: [], mappings: `AAAA${';AACA'.repeat(lines.length)}` };
  const mapUrl = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`;
  return `${lines.join('\n')}\n});\n//# sourceMappingURL=${mapUrl}\n`;
}

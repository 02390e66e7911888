// Every finding that the saved records give, in Korean.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gateSettingsSchema, RULE_NAMES } from '../../config/gate-settings.js';
import { packageRoot } from '../../config/package-root.js';
import { wordingOf } from '../../gate/evidence/present.js';
import { NotOnRecord } from '../../gate/experiment/saved.js';
import { stepTexts } from '../../gate/record/describe-step.js';
import { allSteps } from '../../gate/record/trail.js';
import { judgeRecord } from '../support/saved-records.js';

const FOLDER = join(packageRoot, 'tests/gate/records');
const ON_NO_RECORD = ['accessibility', 'scenario', 'tiny-text', 'undeclared-font', 'visual-change'];

/** Runs of English words that stand in no quotes, in no host's name, and in no error of the page or the browser. */
function ourEnglishIn(korean, steps) {
  const reasons = steps.flatMap(({ notes }) => notes.flatMap((note) => (note.what === 'store' && note.reason) || []));
  const said = [...steps.flatMap(({ errors }) => errors.map(({ message }) => message)), ...reasons].join('\n');
  const runs = korean.replace(/"[^"]*"|\w+\.example\b/g, '""').match(/[a-z]{2,}( [a-z]{2,})+/gi) ?? [];
  return runs.filter((words) => !said.includes(words));
}

test('no finding of a rule, and none of its steps, has English of ours in its Korean', async () => {
  const [rules, faults] = [new Set(ON_NO_RECORD), new Set()];
  for (const name of readdirSync(FOLDER)) {
    const { records } = JSON.parse(brotliDecompressSync(readFileSync(join(FOLDER, name))).toString());
    for (const json of Object.values(records)) {
      // Some were gathered for a repair, or under other settings.
      const judged = await judgeRecord(json, gateSettingsSchema.parse({})).catch((error) => {
        if (!(error instanceof NotOnRecord || name.startsWith('false-repairs'))) throw error;
      });
      for (const { rule, suspicion, trail } of judged ? [...judged.errors, ...judged.warnings] : []) {
        rules.add(rule.name);
        const steps = [...allSteps(judged!.exploration), ...trail.steps];
        for (const { ko } of [wordingOf(suspicion), ...stepTexts(trail.screen, trail.steps)])
          if (!/[가-힣]/.test(ko) || ourEnglishIn(ko, steps).length > 0) faults.add(ko);
      }
    }
  }
  expect([...faults]).toEqual([]);
  expect([...rules].sort()).toEqual(RULE_NAMES);
});

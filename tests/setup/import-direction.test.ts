import { readFileSync } from 'node:fs';
import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';

// Types play no part in these rules, and loading them takes most of the time.
const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked as any });

test.each([
  ['upward', 'store/files.ts', '../gate/findings.js', 'no-restricted-paths'],
  ['from the gate to git', 'gate/findings.ts', '../publish/git.js', 'no-restricted-paths'],
  ['from the gate to repairs', 'gate/findings.ts', '../repair/styles.js', 'no-restricted-paths'],
  ['from the wrapper to the gate', 'wrapper/log.ts', '../gate/findings.js', 'no-restricted-paths'],
  ['in a circle', 'store/files.ts', './records.js', 'no-cycle'],
])('the linter refuses an import %s', async (_, file, imported, rule) => {
  const [{ messages }] = await eslint.lintText(`export * from '${imported}';\n${readFileSync(file, 'utf8')}`, {
    filePath: file,
  });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual([`import-x/${rule}`]);
});

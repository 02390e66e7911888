import { readFileSync } from 'node:fs';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

async function rulesBrokenBy(file, addedImport) {
  const [result] = await eslint.lintText(`import '${addedImport}';\n${readFileSync(file, 'utf8')}`, { filePath: file });
  return result.messages.map((message) => message.ruleId);
}

test('the linter refuses an import that points upward', async () => {
  expect(await rulesBrokenBy('config/errors.ts', '../gate/findings.js')).toEqual(['import-x/no-restricted-paths']);
});

import { join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { packageRoot } from '../../config/package-root.js';
import { parseSettings, readSettingsFile } from '../../config/settings-file.js';
import { readUserFile } from '../../config/user-file.js';
import { openWorkspace, salvageWorkspace } from '../../config/workspace.js';
import { Git } from '../../publish/git.js';
import { ensureRepository } from '../../publish/repository.js';
import { writeAtomically } from '../../store/files.js';
import { printJson } from '../cli/output.js';
import type { CommonOptions } from '../cli/command.js';
import { applyToEnvFile, applyToSettings, telegramVariables, type Answers } from '../init/answers.js';
import { interview } from '../init/interview.js';

export default async function init({
  workspace: folder,
  json,
  yes,
  ...flags
}: CommonOptions & Answers & { yes?: boolean }): Promise<number> {
  // Salvaged, so that a flag can mend a bad value.
  const { workspace } = salvageWorkspace(folder);
  const { root, paths } = workspace;
  const $schema = relative(root, join(packageRoot, 'cyclegate.schema.json')).replaceAll('\\', '/');
  const current = { $schema, ...(readSettingsFile(paths.settings) as object) };
  const envText = readUserFile(paths.env) ?? '';
  function check(answers: Answers): void {
    parseSettings(applyToSettings(current, answers), paths.settings);
    telegramVariables(answers);
  }

  const shouldAsk = process.stdin.isTTY && !yes && Object.keys(flags).length === 0;
  if (shouldAsk) check({});
  const answers = shouldAsk ? await interview(workspace, check) : flags;
  if (answers.telegramToken === '-') answers.telegramToken = await text(process.stdin);
  check(answers);

  const written = [paths.settings];
  writeAtomically(paths.settings, `${JSON.stringify(applyToSettings(current, answers), null, 2)}\n`);
  const variables = telegramVariables(answers);
  if (Object.keys(variables).length > 0) {
    writeAtomically(paths.env, applyToEnvFile(envText, variables), 0o600);
    written.push(paths.env);
  }
  if (answers.siteRemote) await setRemote(new Git(openWorkspace(root)), answers.siteRemote);

  if (json) printJson({ written });
  else
    console.log(
      `${written.map((path) => `Wrote ${path}`).join('\n')}\nNext: "cyclegate doctor --send-test" checks it all, and "cyclegate run" makes a page.`,
    );
  return 0;
}

async function setRemote(git: Git, url: string): Promise<void> {
  await ensureRepository(git);
  const exists = (await git.run(['remote'])).split('\n').includes('origin');
  await git.run(['remote', exists ? 'set-url' : 'add', '--', 'origin', url]);
}

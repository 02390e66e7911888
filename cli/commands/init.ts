import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { isTelegramSet } from '../../alerts/telegram.js';
import { isWatching } from '../../config/device-settings.js';
import { packageRoot } from '../../config/package-root.js';
import { mask } from '../../config/secrets.js';
import { parseSettings, readSettingsFile } from '../../config/settings-file.js';
import { openWorkspace, salvageWorkspace, type Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import { Git } from '../../publish/git.js';
import { ensureRepository } from '../../publish/repository.js';
import { unignoredIn } from '../init/unignored.js';
import { printJson } from '../output.js';
import type { CommonOptions } from '../command.js';
import { applyToSettings, droppedSettings, telegramVariables, type Answers } from '../init/answers.js';
import { editEnv } from '../init/edit-env.js';
import { prepareEdit } from '../init/edit-file.js';
import { editJson } from '../init/edit-json.js';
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
  const readCurrent = () => {
    const content = readSettingsFile(paths.settings);
    // It throws for what is no object.
    if (typeof content !== 'object' || content === null || Array.isArray(content))
      parseSettings(content, paths.settings);
    return { $schema, ...(content as object) };
  };
  function check(answers: Answers): void {
    parseSettings(applyToSettings(readCurrent(), answers, root), paths.settings);
    telegramVariables(answers);
  }

  const shouldAsk = process.stdin.isTTY && !yes && Object.keys(flags).length === 0;
  if (shouldAsk) check({});
  const answers = shouldAsk ? await interview(workspace, check) : flags;
  if (answers.telegramToken === '-') answers.telegramToken = await text(process.stdin);
  check(answers);

  // Read only now, since the files may have been edited during the questions.
  const current = readCurrent();
  const [wanted, variables] = [applyToSettings(current, answers, root), telegramVariables(answers)];
  const edits = new Map([[paths.settings, prepareEdit(paths.settings, (text) => editJson(text || '{}\n', wanted))]]);
  if (Object.keys(variables).length > 0)
    edits.set(
      paths.env,
      prepareEdit(paths.env, (text) => editEnv(text, variables), 0o600),
    );
  for (const save of edits.values()) save();
  const written = [...edits.keys()];
  for (const setting of droppedSettings(current, wanted))
    console.error(mask(`Removed, since it belongs to the earlier type of agent: ${setting}`, workspace.secrets));
  if (answers.siteRemote) await setRemote(new Git(openWorkspace(root)), answers.siteRemote);
  const unignored = await unignoredIn(root);
  if (unignored.length > 0)
    console.error(
      `git would commit ${unignored.join(' and ')}, which can hold secrets. Use .gitignore, and "git rm --cached" for what is tracked already.`,
    );

  if (json) printJson({ written });
  else
    console.log(
      [...written.map((path) => `Wrote ${path}`), ...nextSteps(salvageWorkspace(root).workspace, answers)].join('\n'),
    );
  return 0;
}

function nextSteps({ settings, env }: Workspace<'scenarios' | 'targets'>, { watch, baseline }: Answers): string[] {
  if (!isWatching(settings))
    return ['Next: "cyclegate doctor --send-test" checks it all, and "cyclegate run" makes a page.'];
  const lacksBaseline = watch !== undefined && baseline !== undefined && !existsSync(baseline);
  return [
    ...(lacksBaseline ? [`First make the baseline: cyclegate qa "${mask(watch, [])}" --update-baseline`] : []),
    'Next: "cyclegate doctor" checks the set-up, "cyclegate run" checks the app, and "cyclegate schedule --help" makes that daily.',
    ...(isTelegramSet(env) ? [] : [say.doctor.withoutTelegram.en]),
  ];
}

async function setRemote(git: Git, url: string): Promise<void> {
  await ensureRepository(git);
  const exists = (await git.run(['remote'])).split('\n').includes('origin');
  await git.run(['remote', exists ? 'set-url' : 'add', '--', 'origin', url]);
}

import { join } from 'node:path';
import { isWatching } from '../../config/device-settings.js';
import { messageOf, UserError } from '../../config/errors.js';
import { mask } from '../../config/secrets.js';
import {
  openWorkspace,
  requireSettingsFile,
  salvageWorkspace,
  type WholeWorkspace,
  type Workspace,
} from '../../config/workspace.js';
import { say } from '../../language/say.js';
import { joined } from '../../language/text.js';
import type { Scheduler } from '../../pipeline/schedule/entry.js';
import { SCHEDULERS } from '../../pipeline/schedule/index.js';
import { unusedPath, writeAtomically } from '../../store/files.js';
import { printJson } from '../output.js';
import type { CommonOptions } from '../command.js';
import { onlyInShell, schedulerEnv } from '../../doctor/bare.js';
import { sendTest } from '../../doctor/telegram.js';

interface Options extends CommonOptions {
  install?: boolean;
  remove?: boolean;
  alerts: boolean;
}

export default async function schedule(options: Options, [name = '']: string[]): Promise<number> {
  const scheduler = SCHEDULERS.get(name);
  if (!scheduler)
    throw new UserError(`There is no scheduler "${name}".`, `Choose one of ${[...SCHEDULERS.keys()].join(', ')}.`);
  if (options.install && options.remove)
    throw new UserError('--install and --remove contradict each other.', 'Give one of them.');
  if ((options.install ?? options.remove) && !scheduler.platforms.includes(process.platform)) {
    throw new UserError(
      `This system has no ${name} scheduler to change.`,
      'Without --install and --remove, the entry is printed.',
    );
  }
  const tell = (done: object, text: string) =>
    options.json ? printJson({ scheduler: name, ...done }) : console.log(text);

  if (options.remove) {
    // Broken settings must not keep an entry from being removed.
    const { workspace } = salvageWorkspace(options.workspace);
    await keepCopy(name, scheduler, workspace);
    await scheduler.remove(workspace);
    tell({ removed: true }, `This workspace has no ${name} entry now.`);
    return 0;
  }

  const workspace = openWorkspace(options.workspace);
  requireSettingsFile(workspace);
  const files = scheduler.render(workspace);
  if (options.install) {
    await checkAlerts(workspace, options);
    await keepCopy(name, scheduler, workspace);
    const note = await scheduler.install(workspace);
    tell({ installed: true, files, note }, `Installed the ${name} entry.\n${note}`);
  } else {
    tell(
      { files },
      files
        .map(({ path, content }) => (files.length > 1 ? `# ${path}\n${content}` : content))
        .join('\n')
        .trimEnd(),
    );
  }
  return 0;
}

async function checkAlerts(
  workspace: Workspace<'agent' | 'scenarios' | 'targets' | 'tasks'>,
  { alerts }: Options,
): Promise<void> {
  // The test uses what a scheduled run will have, and not what this shell happens to export.
  const scheduled = openWorkspace(workspace.root, schedulerEnv(workspace));
  const unseen = onlyInShell(workspace, scheduled);
  if (unseen.length > 0)
    console.error(joined([say.cycle.shellOnlyVariables(unseen.join(', ')), say.cycle.putThemInEnv]).en);
  // A watch may do without Telegram, unless that is half set up.
  const hasTelegram = Boolean(workspace.env.TELEGRAM_BOT_TOKEN ?? workspace.env.TELEGRAM_CHAT_ID);
  if (!hasTelegram && isWatching(workspace.settings)) return console.error(say.doctor.withoutTelegram.en);
  if (alerts && !hasTelegram)
    throw new UserError(
      'Nothing was installed, because Telegram is not set up and no failure would be heard of.',
      'Run "cyclegate init". To install without alerts, add --no-alerts.',
    );
  if (alerts) {
    await sendTest(scheduled).catch((error: unknown) => {
      const remedy = `${(error as UserError).remedy} To install without alerts, add --no-alerts.`;
      throw new UserError(
        `Nothing was installed, because the test message failed. ${mask(messageOf(error), scheduled.secrets)}`,
        remedy,
      );
    });
  }
}

/** An entry that is not what Cyclegate would write now may hold a person's edits. */
async function keepCopy(name: string, scheduler: Scheduler, workspace: WholeWorkspace): Promise<void> {
  const installed = await scheduler.installed?.(workspace);
  if (!installed?.length || installed.toString() === renderOrNothing(scheduler, workspace)) return;
  const copy = unusedPath(join(workspace.paths.memory, 'replaced', `${name}-entry`));
  writeAtomically(copy, installed, 0o600);
  console.error(`The earlier ${name} entry was edited or is out of date. A copy is in ${copy}.`);
}

function renderOrNothing(scheduler: Scheduler, workspace: WholeWorkspace): string | undefined {
  try {
    return scheduler
      .render(workspace)
      .map(({ content }) => content)
      .join('');
  } catch {
    return undefined; // The settings no longer fit this scheduler.
  }
}

import { messageOf, UserError } from '../../config/errors.js';
import { mask } from '../../config/secrets.js';
import { openWorkspace, requireSettingsFile, salvageWorkspace, type Workspace } from '../../config/workspace.js';
import type { Scheduler } from '../../pipeline/schedule/entry.js';
import { SCHEDULERS } from '../../pipeline/schedule/index.js';
import { printJson } from '../cli/output.js';
import type { CommonOptions } from '../cli/command.js';
import { onlyInShell, schedulerEnv } from '../doctor/bare.js';
import { sendTest } from '../doctor/telegram.js';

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
  const say = (done: object, text: string) =>
    options.json ? printJson({ scheduler: name, ...done }) : console.log(text);

  if (options.remove) {
    // Broken settings must not keep an entry from being removed.
    await scheduler.remove(salvageWorkspace(options.workspace).workspace);
    say({ removed: true }, `This workspace has no ${name} entry now.`);
    return 0;
  }

  const workspace = openWorkspace(options.workspace);
  requireSettingsFile(workspace);
  const files = scheduler.render(workspace);
  if (options.install) {
    const note = await install(scheduler, workspace, options);
    say({ installed: true, files, note }, `Installed the ${name} entry. ${note}`);
  } else {
    say(
      { files },
      files
        .map(({ path, content }) => (files.length > 1 ? `# ${path}\n${content}` : content))
        .join('\n')
        .trimEnd(),
    );
  }
  return 0;
}

async function install(scheduler: Scheduler, workspace: Workspace, { alerts }: Options): Promise<string> {
  // The test uses what a scheduled run will have, and not what this shell happens to export.
  const scheduled = openWorkspace(workspace.root, schedulerEnv(workspace));
  const unseen = onlyInShell(workspace, scheduled);
  if (unseen.length > 0) console.error(`A scheduler will not see this shell's ${unseen.join(', ')}. Put them in .env.`);
  if (alerts) {
    await sendTest(scheduled).catch((error: unknown) => {
      const remedy = `${(error as UserError).remedy} To install without alerts, add --no-alerts.`;
      throw new UserError(
        `Nothing was installed, because the test message failed. ${mask(messageOf(error), scheduled.secrets)}`,
        remedy,
      );
    });
  }
  return scheduler.install(workspace);
}

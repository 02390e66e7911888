import { readOutbox } from '../alerts/outbox.js';
import { isWatching } from '../config/device-settings.js';
import { UserError } from '../config/errors.js';
import { findStarters } from '../pipeline/schedule/index.js';
import { findUnreadable } from '../pipeline/unreadable.js';
import { Git } from '../publish/git.js';
import { tryPush } from '../publish/remote.js';
import { isRepository, requireIdle } from '../publish/repository.js';
import { readHistory } from '../store/history.js';
import { ok, warning, type Check } from './check.js';

export const site: Check = async (workspace) => {
  if (isWatching(workspace.settings)) return undefined;
  const git = new Git(workspace);
  if (!isRepository(git)) return ok(`${git.folder} is made by the first run`);
  // It only looks: no lock is ever old enough to be removed.
  await requireIdle(git, Infinity);
  return ok(git.folder);
};

export const remote: Check = async (workspace) => {
  if (isWatching(workspace.settings)) return undefined;
  if (!workspace.settings.site.push) return ok('not used, since site.push is off');
  const git = new Git(workspace);
  if (!isRepository(git))
    throw new UserError('site.push is on, but the site has no remote.', 'Run "cyclegate init --site-remote URL".');
  return ok(`${await tryPush(git)} answers`);
};

export const memory: Check = (workspace) => {
  const runs = readHistory(workspace).length;
  const { alerts, unreadable } = readOutbox(workspace);
  const unsent = alerts.length + unreadable.length;
  const damaged = unsent > 0 ? [] : findUnreadable(workspace).map(({ path }) => path);
  if (damaged.length > 0)
    return warning(`Not all of this can be read: ${damaged.join(', ')}`, '"cyclegate status" names the lines.');
  return unsent > 0
    ? warning(`Unsent alerts: ${unsent}`, '"cyclegate status" says why.')
    : ok(`Runs on record: ${runs}`);
};

export const heartbeat: Check = ({ env }) => {
  if (!env.HEARTBEAT_URL)
    return warning('Not set, so a machine that is off goes unnoticed.', 'Put HEARTBEAT_URL in .env.');
  if (!/^https?:\/\//.test(env.HEARTBEAT_URL))
    throw new UserError('HEARTBEAT_URL is not an http(s) address.', 'Copy it from the monitor again.');
  return ok('set. It is not pinged here, since that would count as a run.');
};

export const schedule: Check = async (workspace) => {
  const starters = await findStarters(workspace);
  const stale = starters.find(({ state }) => state === 'stale');
  if (stale)
    throw new UserError(
      `The ${stale.name} entry is off, or no longer fits the settings or the paths.`,
      `Run "cyclegate schedule ${stale.name} --install".`,
    );
  if (starters.length === 0)
    return warning(
      'Nothing that Cyclegate installed starts this workspace.',
      'See "cyclegate schedule --help", or run "cyclegate daemon".',
    );
  return ok(`"${workspace.settings.schedule.cron}" by ${starters.map(({ name }) => name).join(' and ')}`);
};

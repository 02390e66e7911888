import { readOutbox } from '../alerts/outbox.js';
import { isWatching } from '../config/device-settings.js';
import { UserError } from '../config/errors.js';
import type { Settings } from '../config/settings.js';
import { say } from '../language/say.js';
import { isCronStopped } from '../pipeline/schedule/cron.js';
import { findStarters } from '../pipeline/schedule/index.js';
import { findUnreadable } from '../pipeline/unreadable.js';
import { Git } from '../publish/git.js';
import { tryPush } from '../publish/remote.js';
import { isRepository, requireIdle } from '../publish/repository.js';
import { readHistory } from '../store/history.js';
import { ok, warning, type Check } from './check.js';

export const site: Check<'language' | 'name' | 'scenarios' | 'schedule' | 'site' | 'targets'> = async (workspace) => {
  if (isWatching(workspace.settings)) return undefined;
  const git = new Git(workspace);
  if (!isRepository(git)) return ok(say.doctor.siteNotMadeYet(git.folder));
  // It only looks: no lock is ever old enough to be removed.
  await requireIdle(git, Infinity);
  return ok(git.folder);
};

export const remote: Check<'language' | 'name' | 'scenarios' | 'schedule' | 'site' | 'targets'> = async (workspace) => {
  if (isWatching(workspace.settings)) return undefined;
  if (!workspace.settings.site.push) return ok(say.doctor.pushIsOff);
  const git = new Git(workspace);
  if (!isRepository(git)) throw new UserError(say.doctor.noRemote, say.publish.addRemote);
  const name = await tryPush(git);
  return ok(say.doctor.answers(name));
};

export const memory: Check = (workspace) => {
  const runs = readHistory(workspace).length;
  const { alerts, unreadable } = readOutbox(workspace);
  const unsent = alerts.length + unreadable.length;
  const damaged = unsent > 0 ? [] : findUnreadable(workspace).map(({ path }) => path);
  if (damaged.length > 0) return warning(say.doctor.damagedMemory(damaged.join(', ')), say.doctor.statusNamesLines);
  return unsent > 0
    ? warning(say.doctor.unsentAlerts(unsent), say.doctor.statusSaysWhy)
    : ok(say.doctor.runsOnRecord(runs));
};

export const heartbeat: Check = ({ env }) => {
  if (!env.HEARTBEAT_URL) return warning(say.doctor.noHeartbeat, say.doctor.putHeartbeat);
  if (!/^https?:\/\//.test(env.HEARTBEAT_URL)) throw new UserError(say.doctor.badHeartbeat, say.doctor.copyHeartbeat);
  return ok(say.doctor.heartbeatSet);
};

export const schedule: Check<keyof Settings> = async (workspace) => {
  const starters = await findStarters(workspace);
  const stale = starters.find(({ state }) => state === 'stale');
  if (stale) throw new UserError(say.doctor.staleEntry(stale.name), say.doctor.installEntry(stale.name));
  if (starters.length === 0) return warning(say.doctor.noScheduler, say.doctor.seeSchedule);
  if (starters.every(({ name }) => name === 'cron') && isCronStopped())
    return warning(say.cycle.cronStopped.fault, say.cycle.cronStopped.remedy);
  return ok(
    say.doctor.scheduled(
      workspace.settings.schedule.cron,
      starters.map(({ name }) => name),
    ),
  );
};

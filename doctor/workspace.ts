import { readOutbox } from '../alerts/outbox.js';
import { isWatching } from '../config/device-settings.js';
import { UserError } from '../config/errors.js';
import { CRON_STOPPED, isCronStopped } from '../pipeline/schedule/cron.js';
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
  if (!isRepository(git))
    return ok({ en: `${git.folder} is made by the first run`, ko: `${git.folder} 폴더는 첫 실행 때 만들어집니다` });
  // It only looks: no lock is ever old enough to be removed.
  await requireIdle(git, Infinity);
  return ok(git.folder);
};

export const remote: Check = async (workspace) => {
  if (isWatching(workspace.settings)) return undefined;
  if (!workspace.settings.site.push)
    return ok({ en: 'not used, since site.push is off', ko: 'site.push가 꺼져 있어 쓰지 않습니다' });
  const git = new Git(workspace);
  if (!isRepository(git))
    throw new UserError(
      {
        en: 'site.push is on, but the site has no remote.',
        ko: 'site.push가 켜져 있는데 사이트에 원격 저장소가 없습니다.',
      },
      { en: 'Run "cyclegate init --site-remote URL".', ko: '"cyclegate init --site-remote URL"을 실행하세요.' },
    );
  const name = await tryPush(git);
  return ok({ en: `${name} answers`, ko: `${name} 응답함` });
};

export const memory: Check = (workspace) => {
  const runs = readHistory(workspace).length;
  const { alerts, unreadable } = readOutbox(workspace);
  const unsent = alerts.length + unreadable.length;
  const damaged = unsent > 0 ? [] : findUnreadable(workspace).map(({ path }) => path);
  if (damaged.length > 0)
    return warning(
      {
        en: `Not all of this can be read: ${damaged.join(', ')}`,
        ko: `일부를 읽을 수 없습니다: ${damaged.join(', ')}`,
      },
      { en: '"cyclegate status" names the lines.', ko: '어느 줄인지는 "cyclegate status"에 나옵니다.' },
    );
  return unsent > 0
    ? warning(
        { en: `Unsent alerts: ${unsent}`, ko: `보내지 못한 알림 ${unsent}건` },
        { en: '"cyclegate status" says why.', ko: '이유는 "cyclegate status"에 나옵니다.' },
      )
    : ok({ en: `Runs on record: ${runs}`, ko: `실행 기록 ${runs}건` });
};

export const heartbeat: Check = ({ env }) => {
  if (!env.HEARTBEAT_URL)
    return warning(
      {
        en: 'Not set, so a machine that is off goes unnoticed.',
        ko: '설정되어 있지 않아 컴퓨터가 꺼져 있어도 알 수 없습니다.',
      },
      { en: 'Put HEARTBEAT_URL in .env.', ko: '.env에 HEARTBEAT_URL을 넣으세요.' },
    );
  if (!/^https?:\/\//.test(env.HEARTBEAT_URL))
    throw new UserError(
      { en: 'HEARTBEAT_URL is not an http(s) address.', ko: 'HEARTBEAT_URL이 http(s) 주소가 아닙니다.' },
      { en: 'Copy it from the monitor again.', ko: '모니터링 서비스에서 다시 복사하세요.' },
    );
  return ok({
    en: 'set. It is not pinged here, since that would count as a run.',
    ko: '설정됨. 실행으로 집계되므로 여기서는 핑을 보내지 않습니다.',
  });
};

export const schedule: Check = async (workspace) => {
  const starters = await findStarters(workspace);
  const stale = starters.find(({ state }) => state === 'stale');
  if (stale)
    throw new UserError(
      {
        en: `The ${stale.name} entry is off, or no longer fits the settings or the paths.`,
        ko: `${stale.name} 항목이 꺼져 있거나 지금의 설정이나 경로와 맞지 않습니다.`,
      },
      {
        en: `Run "cyclegate schedule ${stale.name} --install".`,
        ko: `"cyclegate schedule ${stale.name} --install"을 실행하세요.`,
      },
    );
  if (starters.length === 0)
    return warning(
      {
        en: 'Nothing that Cyclegate installed starts this workspace.',
        ko: '이 작업 공간에 등록된 스케줄이 없습니다.',
      },
      {
        en: 'See "cyclegate schedule --help", or run "cyclegate daemon".',
        ko: '"cyclegate schedule --help"를 보거나 "cyclegate daemon"을 실행하세요.',
      },
    );
  if (starters.every(({ name }) => name === 'cron') && isCronStopped())
    return warning(CRON_STOPPED.fault, CRON_STOPPED.remedy);
  return ok({
    en: `"${workspace.settings.schedule.cron}" by ${starters.map(({ name }) => name).join(' and ')}`,
    ko: `"${workspace.settings.schedule.cron}", 스케줄러: ${starters.map(({ name }) => name).join(', ')}`,
  });
};

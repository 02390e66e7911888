// Finding the run that "resume" or "recover" takes up. History holds all that they need but the page itself.
import { existsSync } from 'node:fs';
import { UserError } from '../config/errors.js';
import { cut } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { findInHistory, isAttempt, readRecentHistory } from './history.js';
import type { Continuation } from './job.js';
import { keptPageOf } from './logs.js';
import type { RunRecord } from './run-record.js';

export function continuationOfPause(workspace: Workspace, runId: string | undefined, { next = false }): Continuation {
  const history = readRecentHistory(workspace);
  const origin = runId ? named(workspace, runId, 'paused') : openPauses(history).at(-1);
  if (!origin)
    throw new UserError(
      { en: 'No run is paused.', ko: '일시 중지된 실행이 없습니다.' },
      { en: '"cyclegate run" starts a new one.', ko: '"cyclegate run"으로 새로 시작할 수 있습니다.' },
    );
  refuseIfPublished(origin, history);
  const idea = next ? origin.freeIdeas?.[0] : origin.idea;
  if (!idea)
    throw new UserError(
      {
        en: `Run ${origin.runId} has no idea that is free of paid technology.`,
        ko: `${origin.runId} 실행에는 유료 기술이 필요 없는 아이디어가 없습니다.`,
      },
      { en: '"cyclegate run" picks again.', ko: '"cyclegate run"으로 다시 고를 수 있습니다.' },
    );
  return { kind: 'resume', origin, idea };
}

export function continuationOfAbort(workspace: Workspace, runId: string | undefined): Continuation {
  const history = readRecentHistory(workspace);
  const origin = runId
    ? named(workspace, runId, 'aborted')
    : history.findLast((record) => record.outcome === 'aborted' && isAttempt(record));
  if (!origin)
    throw new UserError(
      { en: 'No run was aborted, so there is nothing to recover.', ko: '중단된 실행이 없어 복구할 것이 없습니다.' },
      { en: '"cyclegate status" lists the runs.', ko: '실행 목록은 "cyclegate status"에 나옵니다.' },
    );
  refuseIfPublished(origin, history);
  if (!origin.idea || !existsSync(keptPageOf(workspace, origin.runId))) {
    const why =
      origin.idea && /^(lint|qa|repair|commit)$/.test(origin.stage ?? '')
        ? {
            en: `its page is no longer in ${keptPageOf(workspace, origin.runId)}`,
            ko: `페이지가 ${keptPageOf(workspace, origin.runId)}에 남아 있지 않습니다`,
          }
        : { en: 'it made no page', ko: '만든 페이지가 없습니다' };
    throw new UserError(
      {
        en: `Run ${origin.runId} cannot be recovered: ${why.en}.`,
        ko: `${origin.runId} 실행은 복구할 수 없습니다: ${why.ko}.`,
      },
      {
        en: `"cyclegate run --date ${origin.date}" starts afresh.`,
        ko: `"cyclegate run --date ${origin.date}" 명령으로 처음부터 다시 시작할 수 있습니다.`,
      },
    );
  }
  return { kind: 'recover', origin, idea: origin.idea };
}

/** Pauses whose day has had no page since, oldest first. */
export function openPauses(history: RunRecord[]): RunRecord[] {
  return history.filter(
    (pause, index) =>
      pause.outcome === 'paused' &&
      isAttempt(pause) &&
      !history.slice(index).some(({ outcome, date }) => outcome === 'published' && date === pause.date),
  );
}

function named(workspace: Workspace, runId: string, outcome: RunRecord['outcome']): RunRecord {
  const record = findInHistory(workspace, runId.trim());
  // A run that crashed in its repair had a page that failed, and would have aborted without one.
  if (record?.outcome === outcome || (outcome === 'aborted' && record?.stage === 'repair')) return record;
  const fault = record
    ? {
        en: `Run ${runId} is ${record.outcome}, not ${outcome}.`,
        ko: `${runId} 실행의 상태는 ${outcome} 상태가 아니라 ${record.outcome} 상태입니다.`,
      }
    : {
        en: `There is no run "${cut(runId, 60)}" in ${workspace.root}.`,
        ko: `${workspace.root}에서 "${cut(runId, 60)}" 실행을 찾을 수 없습니다.`,
      };
  throw new UserError(fault, {
    en: '"cyclegate status" lists the runs and their ids. --workspace names another folder.',
    ko: '실행 목록과 ID는 "cyclegate status"에 나옵니다. 다른 폴더는 --workspace로 지정합니다.',
  });
}

/** Through any number of continuations. */
function refuseIfPublished(origin: RunRecord, history: RunRecord[]): void {
  const family = new Set([origin.runId, origin.origin]);
  for (const record of history) {
    if (!record.origin || !family.has(record.origin)) continue;
    if (record.page)
      throw new UserError(
        {
          en: `Run ${origin.runId} is already taken up, and published as ${record.page.folder}.`,
          ko: `${origin.runId} 실행은 이미 이어서 진행되어 ${record.page.folder} 폴더로 게시되었습니다.`,
        },
        { en: '"cyclegate run" starts a new one.', ko: '"cyclegate run"으로 새로 시작할 수 있습니다.' },
      );
    family.add(record.runId);
  }
}

import type english from '../en/store.js';

export default {
  nonePaused: '일시 중지된 실행이 없습니다.',
  startNewRun: '"cyclegate run"으로 새로 시작할 수 있습니다.',
  noFreeIdea: (runId) => `${runId} 실행에는 유료 기술이 필요 없는 아이디어가 없습니다.`,
  pickAgain: '"cyclegate run"으로 다시 고를 수 있습니다.',
  noneAborted: '중단된 실행이 없어 복구할 것이 없습니다.',
  listRuns: '실행 목록은 "cyclegate status"에 나옵니다.',
  pageGone: (folder) => `페이지가 ${folder}에 남아 있지 않습니다`,
  madeNoPage: '만든 페이지가 없습니다',
  unrecoverable: (runId, why) => `${runId} 실행은 복구할 수 없습니다: ${why}.`,
  startAfresh: (date) => `"cyclegate run --date ${date}" 명령으로 처음부터 다시 시작할 수 있습니다.`,
  otherOutcome: (runId, outcome, wanted) => `${runId} 실행은 ${wanted} 상태가 아닙니다 (현재: ${outcome}).`,
  noSuchRun: (runId, root) => `${root}에서 "${runId}" 실행을 찾을 수 없습니다.`,
  listRunIds: '실행 목록과 ID는 "cyclegate status"에 나옵니다. 다른 폴더는 --workspace로 지정합니다.',
  alreadyTakenUp: (runId, folder) => `${runId} 실행은 이미 이어서 진행되어 ${folder} 폴더로 게시되었습니다.`,

  newerFile: (path, format, known) => `${path} 파일은 형식 ${format}인데 이 Cyclegate는 형식 ${known}만 읽습니다.`,
  update: 'Cyclegate를 업데이트하세요. 파일은 그대로 두었습니다.',

  keptAsBackup: (path, backup) => `${path} 파일은 Cyclegate가 쓴 그대로가 아니어서 따로 보관했습니다: ${backup}`,

  newerRecord: (source, format, known) =>
    `${source}에 형식 ${format}의 기록이 있는데 이 Cyclegate는 형식 ${known}만 읽습니다.`,

  diskFull: '디스크가 가득 찼습니다. 공간을 확보하세요.',

  lookForLeftovers: '실행이 남긴 프로세스 찾기',
  remove: (scratch) => `${scratch} 삭제`,
} satisfies typeof english;

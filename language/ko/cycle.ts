import type english from '../en/cycle.js';

export default {
  shellOnlyVariables: (unseen) => `이 셸의 변수를 스케줄러는 보지 못합니다: ${unseen}`,
  putThemInEnv: '.env에 넣으세요.',
  mendAndRunDoctor: '문제를 고친 뒤 doctor를 다시 실행하세요.',

  unreadableAlert: '읽을 수 없는 알림',

  daemonStarted: (cron, timezone, root, next) =>
    `${root}에서 "${cron}" (${timezone}) 일정을 따릅니다. 다음 실행: ${next}`,
  runningSlot: (slot) => `${slot} 예정분을 실행합니다`,
  daemonCannotStart: '데몬이 실행을 시작하지 못했습니다. 반복되면 Cyclegate가 설치된 폴더에서 "npm ci"를 실행하세요.',
  undelivered: (count) => `보내지 못한 알림: ${count}건.`,

  wrapperKilled: '래퍼가 강제 종료되어 파이프라인을 멈췄습니다.',

  alreadyCommitted: (folder) => `${folder} 페이지는 이미 커밋되어 있어 새로 만들지 않습니다`,
  alreadyPublished: (date, folder) =>
    `${date}의 페이지는 이미 ${folder} 폴더로 게시되었습니다. --force를 주면 하나 더 만듭니다.`,
  earlierPageWaits: (why) => `이전 페이지가 아직 푸시를 기다리고 있습니다. ${why}`,

  plainLesson: '수리가 필요했던 문제입니다. 끝내기 전에 확인하세요.',
  repairNeedsModel: '수리에는 모델이 필요한데 샘플 에이전트에는 모델이 없습니다.',
  repairAttempt: (number, result) => `수리 ${number}회차: ${result}.`,
  writeLesson: '교훈 기록',

  cronStopped: {
    fault: 'cron 데몬이 실행 중이 아닌 것 같습니다. 이대로는 예약이 실행되지 않습니다.',
    remedy: '"sudo service cron start" 같은 명령으로 시작하세요.',
  },

  lookForDamage: '손상된 기록 찾기',

  adviceFailed: (name, why) => `${name} 작업이 실패했지만 결과에는 영향이 없습니다. ${why}`,

  repeatsSince: (title, repeats) => `"${title}" 아이디어는 그사이에 게시된 "${repeats}" 페이지와 겹칩니다.`,
  takingUp: (title, runId) => `${runId} 실행의 아이디어를 이어받습니다: "${title}"`,

  noFileWritten: (said) =>
    `파일이 만들어지지 않았습니다. 폴더에 index.html이 없습니다.${said && ` 에이전트의 응답: ${said}`}`,

  onlyRepeats: (repeats) => `두 번 물었지만 에이전트가 이미 게시한 아이디어만 내놓았습니다. ${repeats}`,
  picked: (title, why) => `고른 아이디어: "${title}". ${why}`,

  report: (report) => `보고서: ${report}`,

  recall: (name) => `지난 기록(${name}) 불러오기`,

  repairChangedNothing: '수리했지만 바뀐 것이 없습니다.',

  scenarioDropped: '아이디어의 시나리오를 버렸습니다.',
  targetNotWatched: (target) => `scenarios.features에 적힌 대상("${target}")은 감시 대상이 아닙니다.`,
  spellAsInTargets: '"targets"에 적은 것과 똑같이 적으세요.',

  round: (round, action) => `${round}라운드: ${action}`,
  walkthroughEndedEarly: (stopped) => `워크스루가 일찍 끝났지만 결과에는 영향이 없습니다. ${stopped}`,
  walkthrough: (report) => `워크스루: ${report}`,
  lead: (what, status) => `${what} (${status === 'confirmed' ? '확인됨' : '확인되지 않음'})`,

  heldLockTooLong: (runId) => `${runId} 실행이 제한 시간을 넘겨 잠금을 쥐고 있어 종료했습니다.`,
  cutOff: (runId) => `${runId} 실행이 정전이나 강제 종료로 끊겼습니다.`,

  lockHeld: '다른 실행이 진행 중입니다.',

  lockStuck: (pid) =>
    `제한 시간이 지났는데도 작업 공간의 잠금이 풀리지 않습니다. ${pid ? `잠금을 쥔 프로세스(${pid})를 종료할 수 없습니다` : '어느 프로세스가 쥐고 있는지 알 수 없습니다'}.`,

  timedOut: (stage, seconds) =>
    `${stage === 'run' ? '실행이' : `${stage} 단계가`} 제한 시간 ${seconds}초를 넘겼습니다. 시간이 더 필요하면 deadlines.${stage} 값을 늘리세요.`,
  stoppedBy: (reason) => `${reason} 신호로 실행이 중지되었습니다.`,
  outcomeStands: '결과는 그대로입니다.',
  noResult: '결과 없이 끝났습니다',
  pipelineDied: (death, said) => `파이프라인이 ${death}. ${said}`.trim(),
} satisfies typeof english;

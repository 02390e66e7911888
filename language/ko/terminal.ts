import type english from '../en/terminal.js';

export default {
  started: (stage) => `${stage}: 시작`,
  done: (stage, time) => `${stage}: 완료 (${time})`,
  failed: (stage, time) => `${stage}: 실패 (${time})`,
  notDue: '지금은 실행할 차례가 아닙니다.',
  dryRun: '시험 실행이어서 커밋하거나 보낸 것은 없습니다',
  noNewError: '새 오류가 생긴 대상이 없습니다',
  healthy: '모든 대상이 정상입니다',
  paused: (title, technology) =>
    `"${title}" 아이디어에는 유료 기술이 필요합니다: ${technology}. "cyclegate resume --help"를 참고하세요.`,
  withExit: (exit) => `(종료 코드 ${exit})`,
  used: (amount) => `사용량: ${amount}`,
  notADay: (date) => `--date 값("${date}")이 날짜가 아닙니다.`,
  writeDay: '2026-12-25처럼 YYYY-MM-DD 형식으로 적으세요.',
  badUsage: (why) => `명령을 잘못 썼습니다: ${why}`,
  seeHelp: '"cyclegate run --help"를 참고하세요.',
  daemonRuns: (folder) => `${folder} 폴더의 데몬이 이미 실행 중입니다.`,
  stopOtherDaemon: '하나면 충분합니다. 새로 시작하려면 그 데몬을 먼저 끝내세요.',
  dashboardAt: (url, needsToken) => `대시보드 주소: ${url}${needsToken ? ' (토큰 필요)' : ''}`,
  closeDashboard: 'Ctrl-C로 닫습니다. 대시보드에서 시작한 실행은 계속됩니다.',

  checked: (count, total) => `${total}개 중 ${count}개 검사함`,
  reach: (actions, states, tried, found) => `동작 ${actions}회, 상태 ${states}개, 컨트롤 ${found}개 중 ${tried}개`,
  codeShare: (percent) => `코드의 ${percent}%`,
  outOfBudget: (notReached) => `예산이 떨어졌습니다.${notReached && ` 사용하지 못한 컨트롤: ${notReached}`}`,
  writes: (count) => `쓰기 요청을 ${count}건 보냈습니다.`,
  avoided: (named, more) => `피한 것: ${named}${more > 0 ? ` 외 ${more}건` : ''}`,
  brief: (passed, failed, unchecked) => `요구 사항: 통과 ${passed}건, 실패 ${failed}건, 검사 못 함 ${unchecked}건.`,
  briefFile: (file, isNew) => `${isNew ? '새로 쓴' : '사용한'} 시나리오: ${file}`,
  snapshots: (compared, saved, folder) => `스냅샷: ${compared}장 비교, ${saved}장 저장 (${folder})`,

  line: (number) => `${number}번째 줄`,
  counts: {
    passed: (count) => `통과 ${count}건`,
    failed: (count) => `실패 ${count}건`,
    skipped: (count) => `실행 안 함 ${count}건`,
    leftOut: (count) => `다른 플랫폼의 태그가 붙어 제외 ${count}건`,
    heals: (count) => `자동 보정 ${count}건`,
  },
  heals: { remembered: '기억한 대로', new: '새 보정', dropped: '시나리오가 실패해 기억하지 않음' },
} satisfies typeof english;

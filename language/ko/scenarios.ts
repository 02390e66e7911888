import type english from '../en/scenarios.js';

export default {
  outOfAgentCalls: (mostAgentCalls) => `에이전트에게는 한 실행에서 ${mostAgentCalls}번까지만 묻습니다.`,
  agentSilent: (why) => `에이전트가 답하지 않았습니다: ${why}`,

  noneForPlatform: (platforms, leftOut) =>
    `${platforms}용 시나리오가 없습니다. ${leftOut}개 모두 태그로 다른 플랫폼에 한정되어 있습니다.`,
  nameDevice: '--device나 --webdriver로 그 플랫폼의 기기를 지정하거나 태그를 지우세요.',

  playwrightUnfinished: (said) => `Playwright Test가 끝까지 실행되지 않았습니다: ${said}`,
  checkFlags: '옵션을 확인하고 다시 실행하세요.',
  browserNotStarted: (error) => `브라우저가 시작되지 않았습니다: ${error}`,

  unknownReporter: (unknown) => `그런 리포터가 없습니다: "${unknown}"`,

  couldNotRun: '시나리오를 실행하지 못했습니다:',
  cutShort: '일부가 중간에 끊겼습니다.',
  runWithList: '--reporter list를 붙여 다시 실행하면 자세히 볼 수 있습니다.',
  pageSilent: '페이지가 응답하지 않습니다.',
  notStarted: '시작하지 못함',
  asRemembered: ' (기억해 둔 대로)',

  partlyUnreadable: (path, lines) =>
    `${path} 파일에서 읽을 수 없는 줄(${lines})은 빼고 씁니다. 그 줄을 고치거나 지우세요.`,
  noTarget: '대상이 없습니다.',
  nameTarget: '앱을 지정하거나 네이티브 앱이 있는 기기를 지정하세요.',
  noTrace: '대상의 로그인 정보가 담기므로 트레이스는 기록하지 않습니다.',
} satisfies typeof english;

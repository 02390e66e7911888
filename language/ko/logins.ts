import type english from '../en/logins.js';

export default {
  checkServer: '서버가 켜져 있는지 확인하세요.',

  stateRefused: (path, sign) => `앱이 ${path}의 로그인을 받아들이지 않습니다: ${sign}.`,
  expiredOrEnded: '세션이 만료되었거나 종료되었습니다.',
  notLoggedIn: (path, sign) => `${path} 시나리오로 로그인했지만 새 페이지는 로그인되어 있지 않습니다: ${sign}.`,
  endWithCheck:
    '로그인한 사용자에게만 보이는 것을 확인하는 단계로 시나리오를 끝내고, 로그인해야 열리는 페이지를 대상으로 지정하세요.',
  saveAnew: '"npx playwright open --save-storage FILE URL"로 다시 저장하거나 --login으로 시나리오를 써서 로그인하세요.',

  signInOffered: '로그인 버튼이 보입니다',
  noSession: '세션이 없습니다',
  stateRefusedByBrowser: (path) =>
    `storage state 파일(${path})이 손상되었습니다. 브라우저가 그 안의 쿠키나 데이터베이스를 거부합니다.`,
  goesToLogin: '로그인 페이지로 이동합니다',
  endedByReset: '초기화나 로그아웃으로 세션이 끝난 것 같습니다. --login으로 시나리오를 써서 로그인하세요.',
  keepsEnding: (path, mostEndings) => `${path}의 세션이 한 번의 검사에서 ${mostEndings}번 넘게 끊겼습니다.`,
  lengthenSessions: '테스트 계정의 세션 유효 시간을 늘리고, 검사 중에는 다른 곳에서 그 계정으로 로그인하지 마세요.',
  requestBlocked: (method, url, flag) =>
    `${method} ${url} 요청이 차단되었습니다. 앱에 필요한 요청이면 ${flag} 옵션을 주고, 아니면 로그인을 갱신하세요.`,

  showsLoginForm: '로그인 폼이 보입니다',
  answersWith: (failure) => `${failure} 응답이 옵니다`,
  redirects: '브라우저를 다른 주소로 보냅니다',
  requestFails: (request, failure) => `${request} 요청이 실패합니다 (${failure})`,

  writeOne: '로그인 폼을 채워 제출하고 그 결과를 확인하는 시나리오를 하나 쓰세요.',
  nestedLogin: (path, line) => `${path}:${line}: 로그인 시나리오는 다른 로그인으로 시작할 수 없습니다.`,
  unsetVariable: (path, line, name) => `${path}:${line}: 로그인에 필요한 환경 변수(${name})가 없습니다.`,
  addVariable: (name, env) => `${env} 파일에 ${name}=... 줄을 넣거나 환경 변수로 설정하세요.`,
  featureMissing: (path) => `로그인 시나리오(${path})가 없거나 파일이 아닙니다.`,
  nameFeature: '.feature 파일을 지정하세요.',
  featureUnusable: (path, message) => `로그인 파일(${path})을 쓸 수 없습니다. ${message}`,
  useBuiltInSteps: '로그인에는 "cyclegate scenarios steps"에 나오는 기본 제공 단계만 쓸 수 있습니다.',
  notOneScenario: (path, count) =>
    `로그인 파일(${path})에 ${count > 1 ? `시나리오가 ${count}개 있습니다` : '단계가 없습니다'}.`,

  bothGiven: '로그인 시나리오와 storage state가 둘 다 지정되었습니다.',
  giveOne: '--login과 --storage-state 중 하나만 쓰세요.',
  checkAccount: '계정과 비밀번호를 확인하고 단계가 페이지와 맞는지 확인하세요.',

  stateMissing: (path) => `storage state 파일(${path})이 없습니다.`,
  stateExpired: (path, end) => `${path}의 로그인은 ${end} UTC에 만료되었습니다.`,
  stateEmpty: '쿠키도 저장소도 들어 있지 않습니다',
  stateNotJson: (deepestJson) => `손상되었습니다. 중첩 ${deepestJson}단계 이하의 JSON이 아닙니다`,
  stateMisshapen: (place) => `Playwright 형식이 아닙니다${place ? ` (${place})` : ''}`,
  badState: (path, fault) => `storage state 파일(${path}): ${fault}.`,

  noSavedLogin: (name, path) =>
    `"${name}" 이름으로 저장된 로그인이 없습니다. ${path} 파일이 없거나 storage state가 아닙니다.`,
  saveLogin: (name) =>
    `로그인하는 시나리오의 끝에 로그인을 "${name}" 이름으로 저장하는 단계를 넣거나 scenarios.logins에 파일을 지정하세요.`,

  formStillThere: '로그인 폼이 그대로 있습니다.',
  failedAt: (place, why) => `로그인에 실패했습니다. ${place}: ${why}`,
} satisfies typeof english;

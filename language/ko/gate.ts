import type english from '../en/gate.js';

export default {
  browserNotExecutable: (named) => `CYCLEGATE_BROWSER 값("${named}")이 실행 파일이 아닙니다.`,
  setBrowserPath: 'Chrome, Chromium, Edge의 전체 경로를 적거나 변수를 지우세요.',

  noBrowser: 'Chrome, Chromium, Edge 중 어느 것도 찾지 못했고 설치도 하지 못했습니다.',
  installBrowser: (playwrightCli) =>
    `하나를 설치하거나 다음을 실행하세요: node "${playwrightCli}" install chromium. CYCLEGATE_BROWSER로 실행 파일을 직접 지정할 수도 있습니다.`,

  browserNotStarted: (executablePath, why) => `브라우저(${executablePath})가 시작되지 않았습니다: ${why}`,
  checkBrowser: '브라우저가 실행되는지 확인하거나 CYCLEGATE_BROWSER에 다른 Chrome, Chromium, Edge를 지정하세요.',

  browserDied: '브라우저가 종료되었습니다',
  couldNotCheck: (target, cause) => `${target} 검사를 하지 못했습니다: ${cause}`,
  checkAgain: '다시 검사하세요. 또 실패하면 페이지와 함께 문제를 알려 주세요.',
  loggingIn: '로그인 중',
  tabStoppedTwice: '탭이 두 번 멈췄지만 재현되지 않았습니다',
  onScreen: (screen) => screen,
  didNotOpen: (maxSeconds) => `${maxSeconds}초 안에 열리지 않았습니다 (gate.maxSeconds)`,
  experimenting: (name) => `${name} 규칙 검사 중`,
  replaying: '의심되는 부분 재현 중',
  blankWhileBlocked: (blocked) =>
    `${blocked} 호스트로 가는 요청이 막혀 페이지에 아무것도 보이지 않으므로 검사할 수 없습니다.`,
  allowRequests: '--allow-host나 gate.allowHosts로 호스트를 허용하거나 --allow-writes로 쓰기를 허용하세요.',

  exploring: (actions, states) => `동작 ${actions}회, 상태 ${states}개`,
  fourSteps: '기본 네 단계 확인 중',

  answeredWith: (url, failure) => `${url} 주소가 ${failure} 응답을 보냈습니다.`,
  checkAddress: '주소가 맞는지, 사이트가 떠 있는지 확인하세요.',
  badIgnoreSelector: (selector) => `gate.ignore의 "${selector}" 값은 CSS 선택자가 아닙니다.`,
  writeAsCss: '스타일시트에 쓰는 형식으로 적으세요.',

  noSuchFile: '그런 파일이 없습니다',
  fileTooLarge: (mostMegabytes) => `${mostMegabytes} MB보다 큽니다`,
  cannotUpload: (path, why) => `${path} 파일을 올릴 수 없습니다: ${why}`,
  nameUpload: (mostMegabytes) =>
    `--upload나 "uploads" 설정에 ${mostMegabytes} MB 이하의 읽을 수 있는 파일을 지정하세요. 생략하면 임의로 만든 파일을 씁니다.`,

  giveLogin: '로그인이 필요하다면 --login이나 --storage-state로 지정하세요.',
  invalidUrl: (target) => `"${target}" 값은 올바른 URL이 아닙니다.`,
  writeUrl: 'http://host/path 형식으로 적으세요.',
  redirectsAway: (href, host) => `${href} 주소가 다른 호스트(${host})로 리디렉션됩니다.`,
  nameThatAddress: '그 주소를 직접 지정하거나 --allow-host로 호스트를 허용하세요.',
  unreachable: (href, code) => `${href} 주소에 연결할 수 없습니다: ${code}`,
  badStatus: (href, status) => `${href} 주소가 HTTP ${status} 응답을 보냅니다.`,
  notAPage: (href, type) => `${href} 주소는 페이지가 아니라 ${type} 형식입니다.`,
  nameAPage: 'HTML 페이지의 주소를 지정하세요.',

  doesNotExist: '경로가 없습니다',
  hasNoIndex: 'index.html이 없습니다',
  isNotHtml: 'HTML 파일이 아닙니다',
  badTarget: (target, fault) => `"${target}": ${fault}.`,
  nameTarget: 'index.html이 든 폴더, HTML 파일, 또는 http로 시작하는 URL을 지정하세요.',
} satisfies typeof english;

import type english from '../en/devices.js';

export default {
  noSuchDevice: (isAll, name) => `설정에 기기가 없습니다${isAll ? '.' : `: "${name}"`}`,
  addDevice: 'scenarios.devices에 기기를 추가하세요.',
  manyPlatforms: '"firstMatch"에 플랫폼이 둘 이상 있습니다.',
  splitDevices: 'scenarios.devices에 플랫폼마다 기기를 하나씩 만드세요.',

  browserNeedsTarget: (name) => `${name} 기기는 브라우저인데 열 대상이 없습니다.`,
  nameTarget:
    '--target이나 설정의 "target"으로 앱을 지정하세요. 네이티브 앱이면 capabilities에 platformName을 넣고 browserName은 빼세요.',
  loginInUrl: 'WebDriver는 대상 URL에 들어 있는 로그인 정보를 보낼 수 없습니다.',
  dropLoginFromUrl: '로그인이 필요 없는 주소를 지정하거나 Cyclegate의 브라우저에서 실행하세요.',
  beginsLoggedOut: '기기의 시나리오는 로그아웃 상태로 시작합니다. 대상의 로그인은 Cyclegate의 브라우저에서만 됩니다.',
  loopbackTarget: (name, origin) =>
    `${origin} 주소는 이 컴퓨터의 루프백이라 ${name} 기기에서 접근하지 못할 수 있습니다.`,

  clientNotStarted: 'WebDriver 클라이언트가 시작되지 않았습니다.',
  reinstall: 'Cyclegate를 다시 설치하세요.',

  brokerGone: {
    message: '세션을 관리하던 프로세스가 종료되었습니다.',
    remedy: '다시 실행하세요.',
  },

  stillOpening: (name) => `${name} 기기가 아직 세션을 여는 중입니다. 열리는 대로 닫습니다.`,

  stoppedAnswering: '응답을 멈췄습니다',
  noAnswerIn: (commandSeconds) => `${commandSeconds}초 동안 응답이 없습니다`,
  lostSession: '세션을 잃었습니다',
  checkDevice: '서버 로그와 기기를 확인하세요. 느릴 뿐이라면 scenarios.commandSeconds 값을 늘리세요.',

  startServer: '서버를 시작하거나 주소를 고치세요. Appium의 기본 주소는 http://127.0.0.1:4723입니다.',
  serverFault: (name, address, what, said) => `${name}: WebDriver 서버(${address})가 ${what}: ${said}`,
  doesNotAnswer: '응답하지 않습니다',
  raiseSessionSeconds: '서버 로그를 확인하세요. 기기가 켜지는 데 오래 걸리면 scenarios.sessionSeconds 값을 늘리세요.',
  openedNoSession: '세션을 열지 못했습니다',
  refusedSession: '세션을 거부했습니다',
  notW3c: 'W3C WebDriver 형식의 응답이 아닙니다',
  sessionNotClosed: (id) => `세션(${id})을 닫지 않았습니다`,
  closeItThere: '서버에서 직접 닫으세요.',
  checkCredentials: 'URL이나 capabilities에 적은 이름과 키를 확인하세요.',
  checkPath: 'URL의 경로를 확인하세요. 클라우드와 Appium 1에는 /wd/hub가 필요하고 다른 서버에는 경로가 없습니다.',
  checkCapabilities: 'capabilities를 확인하고, 기기가 연결되어 있고 사용 중이 아닌지 확인하세요.',

  stepCannotRun: (file, line, shown, device, reason) =>
    `${file}:${line}: ${shown} 단계는 ${device}에서 실행할 수 없습니다: ${reason}.`,
  tagScenario: (tags) => `태그로 시나리오의 플랫폼을 한정하세요: ${tags}`,
  needsApp: '네이티브 앱이 필요합니다',
  needsOwnBrowser: 'Cyclegate의 브라우저가 필요합니다',
  noStatus: 'WebDriver는 페이지의 상태 코드를 알려 주지 않습니다',
  fixedScreen: '휴대폰의 화면 크기는 바꿀 수 없습니다',
  needsBrowser: '브라우저가 필요합니다',
  swipeInWebView: '웹뷰에서는 화면 전체만 스와이프할 수 있습니다',
  needsWebView: '브라우저나 웹뷰가 필요합니다',
  noAddresses: '앱에는 주소가 없고 딥 링크만 있습니다',
  fewKeys: (keysOfPhones) => `휴대폰 키보드에 있는 키는 ${keysOfPhones}뿐입니다`,

  sourceNotXml: (reason) => `앱의 페이지 소스가 XML이 아닙니다: ${reason}`,
  checkDriver: 'capabilities에 네이티브 앱과 UiAutomator2나 XCUITest 같은 드라이버가 지정되어 있는지 확인하세요.',
  sourceTooLarge: (limit) => `앱의 페이지 소스가 한도(${limit})를 넘습니다.`,
  characters: (count) => `${count}자`,
  elements: (count) => `요소 ${count}개`,
  levels: (count) => `${count}단계`,
  showLess: '이 화면에 보이는 것을 줄이거나 capabilities의 "appium:settings[snapshotMaxDepth]" 값을 낮추세요.',

  noWayBack: '이 화면에는 뒤로 가기가 없습니다. 화면을 나가는 버튼을 탭하세요.',
  noFocusedField: '커서가 있는 입력란이 없습니다. 먼저 입력란을 탭하세요.',

  screenChanged: '요소를 쓰기 전에 화면이 바뀌었습니다.',

  appUnknown: '다시 시작할 앱을 알 수 없고, 앞에 떠 있는 앱도 아닙니다.',
  addCapability: (capability) => `capabilities에 "appium:${capability}" 값을 넣으세요.`,

  noPermissionDialog: (buttons) =>
    `권한 대화상자가 열리지 않았${buttons ? `거나 알 수 없는 종류입니다. ${buttons}` : '습니다.'}`,
  answerUnclear: (buttons) => `어느 버튼을 눌러야 할지 알 수 없습니다. ${buttons}`,
  dialogHasNoField: '대화상자에 답을 입력할 칸이 없습니다.',
  noWebView: '앱에 웹뷰가 없거나 디버깅할 수 있는 웹뷰가 아닙니다.',
  tapByName: (names) => `대화상자의 버튼을 이름으로 탭하세요: ${names}.`,
  dialogHasNoButton: '대화상자에 버튼이 없습니다.',

  coveredOnClick: '클릭하는 순간 다른 것이 요소를 가렸습니다.',
  textNotTaken: '입력란에 글자가 들어가지 않았습니다.',

  widthRefused: (width, actual) => `이 브라우저의 페이지 너비는 ${width}픽셀로 맞출 수 없어 ${actual}픽셀입니다.`,
} satisfies typeof english;

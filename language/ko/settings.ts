import type english from '../en/settings.js';

export default {
  neverForAgent: '에이전트에게는 줄 수 없는 변수입니다',
  notServerUrl: '"http://localhost:11434/v1" 같은 주소여야 합니다',
  unknownAgent: '"sample", "claude", "codex", "openai", "command" 중 하나여야 합니다',
  needsPrice: (type) => `${type} 에이전트는 비용을 알려 주지 않으므로 "price"가 필요합니다`,

  duplicateBuild: '이름이 같은 빌드가 있습니다',

  notCapabilities: '객체이거나 객체가 담긴 JSON 파일의 경로여야 합니다',
  needsTargetOrDevices: '"target"이나 "devices"가 필요합니다',
  tooManyDevices: '기기는 100개까지입니다',
  badDeviceName: '이름은 쉼표 없이 1~60자여야 하고 "all"일 수 없습니다',

  orFalse: (what) => `${what} 또는 false여야 합니다`,
  aCommand: '명령',
  aFile: '파일 경로',
  needsSelectorOrMessage: '"selector"나 "message"가 필요합니다',
  notHost: '"cdn.jsdelivr.net"이나 "*.example.com" 같은 호스트여야 합니다',
  aFeature: '.feature 파일 경로',
  aFolder: '폴더 경로',

  neverForTest: '테스트에는 줄 수 없는 변수입니다',

  tooDeep: (path, levels) => `${path} 파일을 읽을 수 없습니다. 중첩이 ${levels}단계를 넘습니다.`,
  checkFile: '맞는 파일인지 확인하세요.',
  invalidJson: (path, fault, line) => `${path} 파일이 올바른 JSON이 아닙니다. ${line}번째 줄: ${fault}`,
  mendLine: '그 줄을 고치세요. 이름과 문자열은 곧은 큰따옴표로 감싸고 역슬래시는 두 번 적습니다.',
  theFile: '파일의 최상위',
  correct: (name) => `${name} 값을 고치세요. 쓸 수 있는 값은 docs/settings.md에 있습니다.`,
  didYouMean: (nearest) => `혹시 ${nearest} 키인가요?`,
  otherType: '다른 "type"의 설정입니다. type을 바꾸거나 이 키를 지우세요.',
  removeKey: (known) => `이 키를 지우세요. 여기에 쓸 수 있는 키: ${known}.`,
  unknownKey: (key) => `알 수 없는 키 ${key}`,

  notSiteUrl: '"https://me.example/demos/" 같은 주소여야 합니다',
  notCron: '"0 6 * * *"처럼 다음 실행 시각이 있는 cron 식이어야 합니다',
  notTimeZone: '"Asia/Seoul" 같은 시간대여야 합니다',
  needsWeight: '0보다 큰 가중치가 하나는 있어야 합니다',

  notTarget: '폴더나 URL, 또는 {"target": "dist", "snapshots": "shots"} 같은 객체여야 합니다',

  notVariableName: '값 없이 환경 변수의 이름만 적어야 합니다',
} satisfies typeof english;

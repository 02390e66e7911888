import type english from '../en/requests.js';

export default {
  noPictures: '요청한 스크린샷이 남아 있지 않습니다.',
  useTheButton: '실행 페이지의 버튼을 사용하세요.',

  noSuchBuild: (name) => `설정에 "${name}" 빌드가 없습니다.`,
  addBuild:
    'cyclegate.config.json에 "builds": [{"name": "staging", "target": "http://localhost:5173"}] 형식으로 추가하세요.',
  buildHasNoScenarios: (name) => `"${name}" 빌드에는 시나리오가 없습니다.`,
  nameFeatures: '그 빌드의 "features"에 파일이나 폴더를 적으세요.',
  buildOnDevices: (name) => `"${name}" 빌드는 기기에서 실행되므로 게이트로 검사할 수 없습니다.`,
  addScenariosFlag: '--scenarios를 붙이세요.',

  invalidJson: '요청이 올바른 JSON이 아닙니다.',
  unusable: (faults) => `요청을 처리할 수 없습니다: ${faults}`,
  sendOrder: '{"command": "run"} 같은 JSON을 보내세요. 쓸 수 있는 값은 docs/dashboard.md에 있습니다.',

  fileTooLarge: '파일이 100 MB보다 큽니다.',
  openFromDisk: '디스크에서 직접 여세요.',

  putToken: (tokenVariable, shortestToken) =>
    `.env에 ${tokenVariable}=<임의의 문자 ${shortestToken}자 이상> 줄을 넣으세요. "openssl rand -hex 16"으로 만들 수 있습니다.`,
  needsToken: (exposed) => `다른 컴퓨터가 ${exposed} 주소로 대시보드에 접근할 수 있으므로 토큰이 필요합니다.`,
  tokenTooShort: (tokenVariable) => `${tokenVariable} 값이 너무 짧습니다.`,
  badPublicHost: (unfit) => `--public-host 값(${unfit})이 호스트 이름이 아닙니다.`,
  writeHost: 'dash.example.com처럼 적으세요.',
  wrongHost: '대시보드는 이 호스트 이름에 응답하지 않습니다.',
  useLocalhost: 'localhost를 쓰거나 --public-host로 이름을 지정하세요.',
  crossOrigin: '다른 페이지에서 온 요청입니다.',
  openDashboard: '대시보드를 직접 여세요.',

  notFound: '이 주소에는 아무것도 없습니다.',
  maybePruned: '정리되었거나 삭제되었을 수 있습니다.',
  bodyTooLarge: '요청이 너무 큽니다.',
  sendLess: (mostBodyBytes) => `${mostBodyBytes}바이트 이하로 보내세요.`,

  portInUse: (port) => `${port}번 포트가 사용 중입니다.`,
  choosePort: '그 프로그램을 닫거나 --port로 다른 포트를 고르세요. 0을 주면 빈 포트를 씁니다.',
  cannotListen: (host, port, why) => `${host}의 ${port}번 포트를 열 수 없습니다: ${why}`,
  checkHostAndPort: '--host와 --port를 확인하세요.',

  busy: (isCheck) => `다른 ${isCheck ? '검사가' : '실행이'} 진행 중입니다.`,
  waitForIt: '끝날 때까지 기다리세요.',
  commandNotStarted: (exit, output) => `명령이 시작되지 않았습니다 (종료 코드 ${exit}). ${output}`,
  runDoctor: '"cyclegate doctor"를 실행하세요.',

  wrongToken: '토큰이 없거나 틀렸습니다.',
  sendToken: '"Authorization: Bearer <token>" 헤더로 보내세요.',
  readOnly: '페이지는 읽을 수만 있습니다.',
  postToRuns: '실행은 POST /api/runs로 시작합니다.',
  notJson: '요청이 JSON이 아닙니다.',
  sendAsJson: '"Content-Type: application/json" 헤더와 함께 보내세요.',
} satisfies typeof english;

import type english from '../en/errors.js';

export default {
  unsetVariable: (name) => `${name} 변수가 설정되어 있지 않습니다.`,
  putItInEnv: '.env에 넣으세요.',
  badWebDriverUrl: 'WebDriver 서버의 주소가 올바른 URL이 아닙니다.',
  writeWebDriverUrl: `http://127.0.0.1:4723 형식으로 적거나, 키를 .env에 두고 https://name:\${CLOUD_KEY}@host/wd/hub 형식으로 적으세요.`,
  nameCapabilitiesFile: '{"platformName": "Android"}처럼 JSON 객체 하나가 든 파일을 지정하세요.',
  capabilitiesAreText: 'capabilities에 파일 대신 텍스트가 들어왔습니다.',
  capabilitiesMissing: (path) => `capabilities 파일이 없습니다: ${path}`,
  notOneObject: (path) => `${path} 파일의 내용이 JSON 객체 하나가 아닙니다.`,
  capabilitiesTooDeep: (deepest) => `capabilities의 중첩이 ${deepest}단계를 넘습니다.`,
  flattenCapabilities: '중첩을 줄이세요.',
  capabilitiesNotW3c: 'capabilities가 W3C 형식이 아닙니다.',
  shapeCapabilities: '"alwaysMatch"는 객체, "firstMatch"는 객체의 목록이어야 하고 그 밖의 키는 없어야 합니다.',

  chooseFrom: (list) => `다음 중에서 고르세요: ${list}`,
  runStopped: '실행이 중지되었습니다.',
  noVerdict: '판정은 없습니다. 다시 실행하세요.',
  runAgain: '다시 실행하세요.',
  couldNot: (what, why) => `${what}에 실패했습니다: ${why}`,

  killedBy: (exit) => `${exit} 신호로 종료되었습니다`,
  exitedWith: (exit) => `종료되었습니다 (종료 코드 ${exit})`,

  notHttp: '일반적인 http(s) 주소가 아닙니다',
  noAnswerIn: (seconds) => `${seconds}초 동안 응답이 없습니다`,

  notUtf8: (path) => `${path} 파일의 전부 또는 일부가 UTF-8이 아닙니다.`,
  saveAsUtf8: 'UTF-8로 저장하세요.',
  notAFile: '파일이 아닙니다',
  fileTooLarge: '1 MB보다 큽니다',
  cannotRead: (path, why) => `${path} 파일을 읽을 수 없습니다: ${why}`,
  makeReadable: '1 MB 이하의 읽을 수 있는 텍스트 파일이어야 합니다.',

  noSettings: (settingsFile, root) => `${root} 폴더에 ${settingsFile} 파일이 없습니다.`,
  nameWorkspace: '--workspace로 작업 공간을 지정하거나 그 폴더에서 "cyclegate init"을 실행하세요.',
} satisfies typeof english;

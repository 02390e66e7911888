import type english from '../en/targets.js';

export default {
  restoreBaseline: '버전 관리에서 복원하거나, 파일을 지우고 --update-baseline으로 실행하세요.',
  baselineMissing: (path) => `베이스라인 파일(${path})이 없습니다.`,
  makeBaseline: '--update-baseline으로 만들거나 경로를 고치세요.',
  notABaseline: (path) => `${path} 파일은 베이스라인이 아니어서 그대로 두었습니다.`,
  nameOtherFile: '다른 파일을 지정하세요. 없는 파일은 --update-baseline이 만듭니다.',
  newerBaseline: (path, version, known) =>
    `베이스라인 파일(${path})은 형식 ${version}인데 이 Cyclegate는 형식 ${known}만 읽습니다.`,
  update: 'Cyclegate를 업데이트하세요.',
  baselineDamaged: (path, place, message) => `베이스라인 파일(${path})의 ${place} 부분이 손상되었습니다: ${message}`,
  baselineTooLarge: (path) => `베이스라인 파일(${path})이 1 MB를 넘게 됩니다.`,
  splitBaseline: '일부 대상에는 파일을 따로 지정하세요.',
  cannotWriteBaseline: (path, why) => `베이스라인 파일(${path})을 쓸 수 없습니다: ${why}`,
  nameWritableFile: '쓸 수 있는 파일을 지정하세요.',
  baselineUnusable: (why) => `베이스라인을 쓸 수 없습니다. ${why}`,
  checkBaselinePath: '경로를 확인하세요.',

  baselineFull:
    '오류 목록이 알려진 문제로 가득 차서 새 문제가 빠졌을 수 있습니다. 일부를 고치거나 gate.ignore로 제외하세요.',
  noBaselineNamed: (address) => `${address}의 베이스라인 파일이 지정되어 있지 않습니다.`,
  useBaselineFlag: '--baseline FILE이나 설정의 gate.baseline으로 지정하세요.',

  didNotEnd: (seconds) => `${seconds}초 안에 끝나지 않았습니다`,
  resetFailed: (name, failure) => `초기화 명령(${name})이 ${failure}.`,
  runResetByHand:
    '직접 실행해 보세요. 아무것도 묻지 않고 종료 코드 0으로 끝나야 합니다. 시간이 더 필요하면 "startSeconds" 값을 늘리세요.',

  couldNotRun: (message) => `실행되지 않았습니다 (${message})`,
  lastWords: (words) => `마지막 출력: ${words}`,
  printedNothing: '아무것도 출력하지 않았습니다.',

  starting: '앱 시작 중',
  duringCheck: '검사 도중에',
  answersAlready: (address) => `시작 명령을 실행하기도 전에 ${address} 주소가 응답합니다. 예전 빌드일 수 있습니다.`,
  stopServer: '그 서버를 멈추세요. 그대로 검사하려면 --start나 "start" 설정을 빼세요.',
  beforeAnswer: (address) => `${address} 주소가 응답하기 전에`,
  ended: '끝났습니다',
  stillRan: '아직 실행 중이었습니다',
  notUp: (address, seconds, why, name, state) =>
    `${address} 주소가 ${seconds}초가 지나도 열리지 않았습니다 (${why}). 시작 명령(${name})은 ${state}.`,
  checkStartCommand:
    '명령이 이 주소와 포트로 서비스하는지 확인하세요. 시간이 더 필요하면 "startSeconds" 값을 늘리세요.',
  startFailed: (name, failure, when) => `시작 명령(${name})이 ${when} ${failure}.`,
  runStartByHand: '명령을 직접 실행해 보고 나오는 오류를 고치세요.',
  checkStopped: '검사가 중지되었습니다.',

  startNeedsUrl: (address) => `시작 명령에는 기다릴 URL이 필요한데 "${address}" 값은 URL이 아닙니다.`,
  nameUrl: 'http://localhost:3000처럼 명령이 앱을 띄우는 주소를 지정하세요. 폴더에는 명령이 필요 없습니다.',
} satisfies typeof english;

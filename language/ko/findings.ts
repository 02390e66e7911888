import type english from '../en/findings.js';

export default {
  notAgain: '새 페이지에서는 재현되지 않았습니다',
  serverDiffered: '두 번의 실행 사이에 서버 데이터가 바뀌었습니다. --reset 옵션을 쓰면 정확해집니다',
  notReplayed: '재현해 볼 시간이 남지 않았습니다',

  onlyAWarning: (doubt) => `${doubt}. 그래서 경고로만 알립니다.`,

  staleViewDoubts: {
    unmeant: '목록에 보여 줄 의도가 없을 수 있습니다',
    draft: '그 화면에서만 유지할 의도일 수 있습니다',
    filter: '시도하지 않은 필터에 가려졌을 수 있습니다',
    server: '서버가 보류한 것일 수 있습니다',
    button: '버튼을 눌러야 계산되는 값일 수 있습니다',
  },

  searchKeyUnknown: '행에 표시되지 않는 값으로 검색하는 것일 수 있습니다',

  orderDoubts: {
    units: '행마다 단위가 다를 수 있습니다',
    key: '표시되지 않는 값으로 정렬하는 것일 수 있습니다',
  },

  lacksDevice: '페이지가 요청한 장치가 이 브라우저에 없습니다',
  writeBlocked: '차단한 쓰기 요청 때문일 수 있습니다. --allow-writes 옵션으로 확인하세요',
  unsuitedInput: '맞지 않는 입력을 알리는 것일 수 있습니다',
  missingData: '불러오지 못한 데이터를 알리는 것일 수 있습니다',
  hostBlocked: (host) => `${host} 호스트가 차단되었습니다`,

  unsuitedFile:
    '임의로 만든 파일이어서 페이지가 기대하는 것과 다를 수 있습니다. --upload 옵션으로 실제 파일을 지정하세요',
  downloadFaults: {
    revoked: '클릭하기 전에 주소가 해제되었습니다',
    page: '서버가 웹 페이지로 응답합니다',
    slip: '내용이 "undefined"나 "[object …]"뿐입니다',
  },
  downloadFails: (name, why) => `"${name}" 파일을 내려받지 못합니다 (${why}).`,

  itsField: '입력란',
  leftBlank: (field) => `${field}에 빈 값`,
  onlySpaces: (field) => `${field}에 공백만`,
  negativeIn: (value, field) => `${field}에 음수 ${value}`,
  beforeStart: (value, field) => `${field}에 시작보다 이른 ${value}`,
  textIn: (value, field) => `${field}에 "${value}"`,
  withGoodValues: '올바른 값일 때',

  longValue: '탐색 중에 유난히 긴 값을 입력했습니다',
  rareWidth: '흔히 쓰는 기기에는 이런 너비가 없습니다',
  stillLegible: '아직은 알아볼 수 있습니다',
  shortScreen: '세로가 더 긴 화면에서는 나타나지 않습니다',
  placedByScript: '게임이나 차트처럼 스크립트가 위치를 정했습니다',
  // These end in their noun, so that a particle can follow.
  textPart: (quoted, selector) => `${selector}의 ${quoted} 문구`,
  elementPart: (it, selector) => `${selector}의 ${it}`,

  before: '그 전',
} satisfies typeof english;

import type english from '../en/walkthrough.js';

export default {
  stopped: '워크스루가 중지되었습니다.',
  round: (count, rounds) => `${rounds}라운드 중 ${count}라운드`,

  boxHidesText: (selector, text) => `${selector} 상자가 글의 일부를 가리는데 스크롤할 수 없습니다: "${text}"`,
  textTruncated: (shownLength, length, shown) => `${length}자 중 앞의 ${shownLength}자만 보입니다: "${shown}"`,

  writeBlocked: (call) => `--allow-writes가 없어 ${call} 요청이 차단되었습니다`,
  hostBlocked: (host) => `--allow-host에 없어 ${host} 호스트가 차단되었습니다`,
  needsServer: (pathname) => `${pathname} 요청에는 앱의 서버가 필요하며, --target으로 지정할 수 있습니다`,

  tryingLead: (index, count) => `단서 ${count}개 중 ${index}번째 확인 중`,
  followingPersona: '페르소나의 동작을 따라 하는 중',

  afterUse: (it, message) => `${it} 사용 후 ${message}`,
  saysForEver: (text) => `"${text}" 문구가 사라지지 않습니다.`,
  answerIgnored: (call) => `${call} 요청의 응답이 화면에 나타나지 않습니다.`,
} satisfies typeof english;

import type english from '../en/causes.js';

export default {
  login: {
    cause: '에이전트 로그인이 없거나 만료되었습니다.',
    action: '다시 로그인하거나 .env에 새 토큰이나 키를 넣으세요. 방법은 "cyclegate doctor"가 알려 줍니다.',
  },
  'usage-limit': {
    cause: '에이전트가 사용 한도에 도달했습니다.',
    action: '한도가 초기화된 뒤 "cyclegate run"을 실행하거나 다음 실행을 기다리세요.',
  },
  'rate-limit': {
    cause: '모델 서버가 지금은 요청을 더 받지 않습니다.',
    action: '나중에 "cyclegate run"을 실행하거나 다음 실행을 기다리세요.',
  },
  credit: {
    cause: '에이전트 계정에 크레딧이 없습니다.',
    action: '크레딧을 충전한 뒤 "cyclegate run"을 실행하세요.',
  },
  server: {
    cause: '모델 서버가 멈췄거나 과부하 상태이거나 연결되지 않습니다.',
    action: '네트워크와 서버를 확인한 뒤 "cyclegate run"을 실행하세요.',
  },
  'output-limit': {
    cause: '응답이 모델의 출력 한도를 넘었습니다.',
    action: '한도가 더 큰 모델을 쓰거나 "theme"에 더 작은 앱을 요청하세요.',
  },
  turns: {
    cause: '에이전트가 턴을 모두 썼습니다.',
    action: 'agent.maxTurns를 늘리세요.',
  },
  timeout: {
    cause: '에이전트가 제시간에 끝내지 못했습니다.',
    action: '로그에서 어디까지 진행됐는지 확인하세요.',
  },
  'not-started': {
    cause: '에이전트를 시작하지 못했습니다.',
    action: '"cyclegate doctor"를 실행하세요.',
  },
  'nothing-done': {
    cause: '에이전트가 성공했다고 했지만 아무것도 하지 않았습니다.',
    action: '로그에서 에이전트의 응답을 확인하세요. 쓰기가 거부되었을 수 있습니다.',
  },
  'bad-answer': {
    cause: '에이전트의 응답을 쓸 수 없었습니다.',
    action: '"cyclegate run"을 다시 실행하거나 이 작업에 더 강한 모델을 지정하세요.',
  },
  repeats: {
    cause: '모든 아이디어가 이미 게시한 제목과 겹칩니다.',
    action: '"theme"을 설정하거나 바꿔 아이디어의 방향을 돌리세요.',
  },
  budget: {
    cause: '이번 실행의 예산을 모두 썼습니다.',
    action: '"budget"을 늘리거나 작업에 더 작은 모델을 지정하세요.',
  },
  browser: {
    cause: '브라우저가 없거나 실패해 페이지를 검사하지 못했습니다.',
    action: '"cyclegate doctor"를 실행하세요. 브라우저가 준비되면 "cyclegate recover"가 페이지를 다시 검사합니다.',
  },
  disk: {
    cause: '디스크가 가득 찼습니다.',
    action: '공간을 확보한 뒤 다시 실행하세요.',
  },
  git: {
    cause: '사이트 저장소나 원격 저장소가 커밋을 받지 않았습니다.',
    action: '문제를 고친 뒤 "cyclegate run"을 실행하세요. 이미 커밋된 페이지는 다시 만들지 않습니다.',
  },
  signing: {
    cause: '커밋에 서명하지 못했습니다.',
    action:
      '예약 실행에는 암호나 터치를 요구하지 않는 서명 키가 필요합니다. 그런 키를 설정하거나 사이트의 서명을 끈 뒤 "cyclegate run"을 실행하세요.',
  },
  jekyll: {
    cause: 'GitHub Pages가 페이지의 일부 파일을 빼거나 바꾸게 되어 게시하지 않았습니다.',
    action:
      'Jekyll로 빌드하는 사이트가 아니라면 빈 .nojekyll 파일을 커밋하세요. 그런 다음 "cyclegate run"을 실행하세요.',
  },
  changed: {
    cause: '검사를 통과한 뒤에 페이지가 바뀌었습니다.',
    action: '그대로 두거나 "cyclegate run --force"로 다른 페이지를 만드세요.',
  },
  other: {
    cause: '페이지와 무관한 이유로 단계가 실패했습니다.',
    action: '위에 적힌 문제를 고친 뒤 다시 실행하세요.',
  },
} satisfies typeof english;

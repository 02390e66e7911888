import type english from '../en/delivery.js';

export default {
  readLeftAlone: '건드리지 않은 항목 읽기',
  dryRun: '시험 실행입니다',
  notSetUp: 'TELEGRAM_BOT_TOKEN과 TELEGRAM_CHAT_ID가 없습니다 ("cyclegate init"으로 설정합니다)',
  notSent: (why) => `메시지를 보내지 않았습니다: ${why}.`,
  putInOutbox: '알림을 발송 대기열에 넣기',
  recordRun: '실행 기록하기',
  removeNote: '메모 지우기',
  closeRun: '실행 마무리하기',
  nextRunRetries: '다음 실행에서 다시 보냅니다.',
  noRoom: '디스크에 공간이 없어 보관하지 못했습니다.',
  undelivered: (count) => `알림 ${count}건을 보내지 못했습니다.`,

  unsendable: (text) => `보낼 수 없는 알림이 있습니다: ${text}`,
  retrying: (seconds, why) => `${why}. ${seconds}초 뒤에 다시 시도합니다`,

  pingFailed: (beat, why) => `HEARTBEAT_URL에 ${beat} 핑을 보내지 못했습니다: ${why}`,

  damaged: (path) => `${path} 파일이 손상되었습니다.`,

  noChatId: 'TELEGRAM_CHAT_ID가 설정되지 않았습니다',

  checkToken: '.env의 TELEGRAM_BOT_TOKEN이 @BotFather에게 받은 값과 같은지 확인하세요.',
  checkChatId: '.env의 TELEGRAM_CHAT_ID를 확인하고 봇을 그 채팅에 추가하세요.',
  addBot: '봇을 채팅에 추가하고 메시지를 보낼 권한을 주세요.',
  noToken: 'TELEGRAM_BOT_TOKEN이 설정되지 않았습니다',
  unreachable: (why) => `Telegram에 연결할 수 없습니다: ${why}`,
  tooLarge: 'Telegram의 응답 413: 너무 큽니다',
  notBotApi: (status) => `Telegram에 연결할 수 없습니다: Bot API의 응답이 아닙니다 (HTTP ${status})`,
  refused: (code, description) => `Telegram의 응답 ${code}: ${description}`,
} satisfies typeof english;

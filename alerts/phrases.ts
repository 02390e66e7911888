import type { Settings } from '../config/settings.js';

const en = {
  passed: 'passed',
  paused: 'paused',
  abortedAt: (stage: string) => `aborted at ${stage}`,
  during: (stage: string) => `during ${stage}`,
  sample: 'Assembled by the sample agent. No model made it.',
  needs: (technology: string) => `It needs paid technology: ${technology}`,
  nothingBuilt: 'Nothing was built or committed. The next run picks again.',
  steps: 'Steps',
  more: (count: number) => `…and ${count} more`,
  warnings: (count: number) => `Warnings: ${count}`,
  log: 'Log',
  missed: 'No run on',
  days: (count: number) => `${count} days`,
  new: 'New',
  still: 'Still failing',
  fixed: 'Fixed',
  topicGone: (topic: string) =>
    `Topic ${topic} is missing or closed, so this went to the chat. Check TELEGRAM_THREAD_ID.`,
  chatMoved: (chat: string) => `This chat has a new id. Set TELEGRAM_CHAT_ID=${chat}`,
  noScreenshot: 'The screenshot could not be sent. It is beside the log.',
  test: 'test message',
  testBody: 'Alerts from this workspace will arrive here.',
};

const ko: typeof en = {
  passed: '통과',
  paused: '일시 중지',
  abortedAt: (stage) => `${stage} 단계에서 중단`,
  during: (stage) => `${stage} 단계`,
  sample: '샘플 에이전트가 조립한 페이지입니다. 모델은 쓰지 않았습니다.',
  needs: (technology) => `유료 기술이 필요합니다: ${technology}`,
  nothingBuilt: '만들거나 커밋한 것은 없습니다. 다음 실행에서 다시 고릅니다.',
  steps: '재현 순서',
  more: (count) => `…외 ${count}건`,
  warnings: (count) => `경고 ${count}건`,
  log: '로그',
  missed: '실행되지 않은 날',
  days: (count) => `${count}일`,
  new: '새 문제',
  still: '계속 실패',
  fixed: '해결됨',
  topicGone: (topic) => `토픽(${topic})이 없거나 닫혀 있어 채팅으로 보냈습니다. TELEGRAM_THREAD_ID를 확인하세요.`,
  chatMoved: (chat) => `채팅 ID가 바뀌었습니다. TELEGRAM_CHAT_ID=${chat} 값으로 고쳐 주세요.`,
  noScreenshot: '스크린샷을 보내지 못했습니다. 로그와 같은 폴더에 있습니다.',
  test: '테스트 메시지',
  testBody: '이 작업 공간의 알림은 여기로 옵니다.',
};

export type Phrases = typeof en;

export function phrasesFor({ language }: Settings): Phrases {
  return { en, ko }[language];
}

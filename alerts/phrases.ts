import type { Settings } from '../config/settings.js';

const en = {
  passed: 'passed',
  paused: 'paused',
  abortedAt: (stage: string) => `aborted at ${stage}`,
  during: (stage: string) => `during ${stage}`,
  sample: 'Assembled by the sample agent. No model made it.',
  needs: (technology: string) => `It needs paid technology: ${technology}`,
  toResume: (runId: string) => `To build it anyway: cyclegate resume ${runId}`,
  toTakeNext: (title: string, runId: string) => `To build "${title}", which is free: cyclegate resume ${runId} --next`,
  nothingBuilt: 'Nothing was built or committed. The next run picks again, answered or not.',
  cause: 'Likely cause',
  action: 'What to do',
  recoverable: (runId: string) => `Recoverable: cyclegate recover ${runId}`,
  mendPage: 'Run "cyclegate recover", which has the agent mend the page.',
  notRecoverable: 'Not recoverable by a repair of the page.',
  repaired: (rules: string) => `Repaired before publishing: ${rules}`,
  repairAttempt: (number: number) => `Repair attempt ${number}`,
  repairResults: {
    mended: 'mended the page',
    failed: 'still failed',
    refused: 'only hid the symptom',
    unchanged: 'changed nothing',
    repeated: 'brought the same findings back',
  },
  toApprove: 'If the new looks are meant, approve them on this run\'s page of the dashboard ("cyclegate serve").',
  review: 'Review',
  steps: 'Steps',
  more: (count: number) => `…and ${count} more`,
  warnings: (count: number) => `Warnings: ${count}`,
  log: 'Log',
  missed: 'No run on',
  days: (count: number) => `${count} days`,
  new: 'New',
  still: 'Still failing',
  fixed: 'Fixed',
  checked: 'Checked',
  unchecked: 'Out of reach, so not known to be fixed',
  known: (count: number) => `Known from the baseline: ${count}`,
  leftAlone: {
    'page-changed': (page: string) =>
      `${page} was changed after it had passed, so it was left alone and is not announced. Check it with "cyclegate qa". What is committed goes out with the next push: to stop that, remove the folder and commit.`,
    'page-uncommitted': (page: string) =>
      `${page} is not committed and holds work that is not Cyclegate's, so it was left alone and is not published. Check it with "cyclegate qa" and commit it, or delete it.`,
    'page-removed': (page: string) =>
      `${page} was taken off the branch before it was announced, so it is not published. "cyclegate run --date" makes another page for its day.`,
    unreadable: (place: string) =>
      `${place} cannot be read, and is kept as it is. Mend it and save it as UTF-8, or delete it.`,
  },
  lines: (numbers: number[]) => `${numbers.length === 1 ? 'line' : 'lines'} ${numbers.join(', ')}`,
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
  toResume: (runId) => `그대로 만들려면: cyclegate resume ${runId}`,
  toTakeNext: (title, runId) => `무료 아이디어(${title})로 만들려면: cyclegate resume ${runId} --next`,
  nothingBuilt: '만들거나 커밋한 것은 없습니다. 답하지 않아도 다음 실행에서 다시 고릅니다.',
  cause: '추정 원인',
  action: '할 일',
  recoverable: (runId) => `복구할 수 있습니다: cyclegate recover ${runId}`,
  mendPage: '"cyclegate recover"를 실행하면 에이전트가 페이지를 수리합니다.',
  notRecoverable: '페이지 수리로는 복구할 수 없습니다.',
  repaired: (rules) => `게시 전에 수리함: ${rules}`,
  repairAttempt: (number) => `수리 ${number}회차`,
  repairResults: {
    mended: '수리 완료',
    failed: '여전히 실패',
    refused: '증상만 숨김',
    unchanged: '바뀐 것 없음',
    repeated: '같은 문제가 다시 나옴',
  },
  toApprove: '의도한 변경이라면 대시보드("cyclegate serve")에서 이 실행을 열어 승인하세요.',
  review: '리뷰',
  steps: '재현 순서',
  more: (count) => `…외 ${count}건`,
  warnings: (count) => `경고 ${count}건`,
  log: '로그',
  missed: '실행되지 않은 날',
  days: (count) => `${count}일`,
  new: '새 문제',
  still: '계속 실패',
  fixed: '해결됨',
  checked: '검사한 대상',
  unchecked: '검사하지 못해 해결 여부를 알 수 없음',
  known: (count) => `베이스라인에 있는 문제 ${count}건`,
  leftAlone: {
    'page-changed': (page) =>
      `${page}: 검사를 통과한 뒤에 바뀌어 그대로 두었고 게시 알림은 보내지 않습니다. "cyclegate qa"로 확인하세요. 커밋된 내용은 다음 푸시에 함께 나갑니다. 원하지 않으면 폴더를 지우고 커밋하세요.`,
    'page-uncommitted': (page) =>
      `${page}: 커밋되지 않았고 Cyclegate가 하지 않은 작업이 들어 있어 그대로 두었으며 게시하지 않았습니다. "cyclegate qa"로 확인한 뒤 커밋하거나 삭제하세요.`,
    'page-removed': (page) =>
      `${page}: 알리기 전에 브랜치에서 빠져 게시하지 않았습니다. "cyclegate run --date"로 그날의 페이지를 다시 만들 수 있습니다.`,
    unreadable: (place) => `${place}: 읽을 수 없어 그대로 보관했습니다. 고쳐서 UTF-8로 저장하거나 삭제하세요.`,
  },
  lines: (numbers) => `${numbers.join(', ')}번째 줄`,
  topicGone: (topic) => `토픽(${topic})이 없거나 닫혀 있어 채팅으로 보냈습니다. TELEGRAM_THREAD_ID를 확인하세요.`,
  chatMoved: (chat) => `채팅 ID가 바뀌었습니다. TELEGRAM_CHAT_ID=${chat} 값으로 고쳐 주세요.`,
  noScreenshot: '스크린샷을 보내지 못했습니다. 로그와 같은 폴더에 있습니다.',
  test: '테스트 메시지',
  testBody: '이 작업 공간의 알림은 여기로 옵니다.',
};

export const KOREAN_OUTCOMES = {
  published: '게시됨',
  passed: '통과',
  skipped: '건너뜀',
  paused: '일시 중지',
  aborted: '중단',
  crashed: '비정상 종료',
};

export type Phrases = typeof en;

export function phrasesFor({ language }: Pick<Settings, 'language'>): Phrases {
  return { en, ko }[language];
}

import { KOREAN_OUTCOMES } from '../alerts/phrases.js';
import type { Language } from '../language/text.js';
import type { Outcome } from '../store/run-record.js';

const en = {
  recent: 'Recent runs',
  noRuns: 'No runs yet. "cyclegate run" makes the first.',
  open: (runId: string, stage: string | null) => `Running, or cut off: ${runId}${stage ? `, at ${stage}` : ''}`,
  paused: (title: string, runId: string) => `Paused: ${title}. "cyclegate resume ${runId}" builds it.`,
  missed: (days: string[]) => `Days missed since the last run: ${days.length}, from ${days[0]}`,
  waiting: (folder: string) => `Waiting for the next run to finish publishing: ${folder}`,
  outcome: (outcome: Outcome) => outcome.padEnd(9),
  next: 'Next run',
  stale: (name: string) => `${name} (out of date: see "cyclegate doctor")`,
  by: (starters: string[]) => `by ${starters.join(' and ')}`,
  byNone: 'but no scheduler was found to start it (see "cyclegate schedule --help")',
  unsent: (count: number) => `Unsent alerts: ${count || 'none'}`,
  at: (stage: string | null) => `at ${stage}`,
  exit: (exit = '') => `exit ${exit}`,
  dryRun: '(dry run)',
  new: (count: number) => `${count} new`,
  still: (count: number) => `${count} still failing`,
  fixed: (count: number) => `${count} fixed`,
  known: (count: number) => `${count} known`,
  targets: (count: number) => `${count} targets`,
};

const ko: StatusWords = {
  recent: '최근 실행',
  noRuns: '아직 실행한 적이 없습니다. "cyclegate run"으로 시작하세요.',
  open: (runId, stage) => `실행 중이거나 끊긴 실행: ${runId}${stage ? `, ${stage} 단계` : ''}`,
  paused: (title, runId) => `일시 중지: ${title}. "cyclegate resume ${runId}" 명령으로 이어서 만들 수 있습니다.`,
  missed: (days) => `마지막 실행 뒤로 빠진 날: ${days[0]}부터 ${days.length}일`,
  waiting: (folder) => `다음 실행에서 게시를 마칠 페이지: ${folder}`,
  // A Korean syllable takes two columns.
  outcome: (outcome) =>
    KOREAN_OUTCOMES[outcome] + ' '.repeat(11 - KOREAN_OUTCOMES[outcome].replace(/\S/g, '..').length),
  next: '다음 실행',
  stale: (name) => `${name} (설정과 맞지 않음: "cyclegate doctor" 참고)`,
  by: (starters) => `스케줄러: ${starters.join(', ')}`,
  byNone: '등록된 스케줄러가 없어 실행되지 않습니다 ("cyclegate schedule --help" 참고)',
  unsent: (count) => `보내지 못한 알림: ${count ? `${count}건` : '없음'}`,
  at: (stage) => `${stage} 단계`,
  exit: (exit = '') => `종료 코드 ${exit}`,
  dryRun: '(시험 실행)',
  new: (count) => `새 문제 ${count}건`,
  still: (count) => `계속 실패 ${count}건`,
  fixed: (count) => `해결 ${count}건`,
  known: (count) => `알려진 문제 ${count}건`,
  targets: (count) => `대상 ${count}개`,
};

export type StatusWords = typeof en;

export const STATUS_WORDS: Record<Language, StatusWords> = { en, ko };

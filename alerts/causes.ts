// The causes that code can tell by itself, each with what to do about it.
import { wallTime } from '../config/calendar.js';
import { eachLanguage } from '../language/text.js';
import { withTranslations } from '../language/translations.js';
import type { Diagnosis } from '../store/run-record.js';

type Wording = [cause: string, action: string];

const en = {
  login: ["The agent's login is missing or has expired.", 'Log in again, or put a new token or key in .env. "cyclegate doctor" says how.'],
  'usage-limit': ['The agent has reached its usage limit.', 'Run "cyclegate run" once it has reset, or leave it to the next run.'],
  'rate-limit': ["The model's server refuses more requests for now.", 'Run "cyclegate run" later, or leave it to the next run.'],
  credit: ["The agent's account has no credit left.", 'Add credit, and run "cyclegate run".'],
  server: ["The model's server is down, overloaded or out of reach.", 'Check the network and the server, and run "cyclegate run".'],
  'output-limit': ['The reply was longer than the model can give.', 'Use a model with a higher limit, or ask for a smaller app in "theme".'],
  turns: ['The agent ran out of turns.', 'Raise agent.maxTurns.'],
  timeout: ['The agent did not finish in time.', 'The log shows how far it got.'],
  'not-started': ['The agent could not be started.', 'Run "cyclegate doctor".'],
  'nothing-done': ['The agent reported success, but did nothing.', 'Read what it said in the log. A write may have been refused.'],
  'bad-answer': ["The agent's answer could not be used.", 'Run "cyclegate run" again, or give the task a stronger model.'],
  repeats: ['Every idea repeats a published title.', 'Set or change "theme", to steer the ideas elsewhere.'],
  budget: ["The run's budget is spent.", 'Raise "budget", or give a task a smaller model.'],
  browser: ['The browser is missing or failed, so the page was not judged.', 'Run "cyclegate doctor". With a working browser, "cyclegate recover" checks the page again.'],
  disk: ['The disk is full.', 'Free some space, and run again.'],
  git: ["The site's repository or its remote did not take the commit.", 'Mend that, and run "cyclegate run". A page that is committed is not made again.'],
  signing: ['The commit was not signed.', 'A scheduled run needs a signing key that asks for no passphrase or touch. Set one up, or turn signing off for the site, and run "cyclegate run".'],
  jekyll: ["GitHub Pages would drop or rewrite some of the page's files, so it was not published.", 'If Jekyll does not build the site, commit an empty .nojekyll there. Then run "cyclegate run".'],
  changed: ['The page was changed after it had passed.', 'Keep it, or run "cyclegate run --force" for another page.'],
  other: ['A stage failed for a reason outside the page.', 'Mend what the finding names, and run again.'],
} satisfies Record<string, Wording>; // prettier-ignore

export type PlainCause = keyof typeof en;

const ko: Record<PlainCause, Wording> = {
  login: ['에이전트 로그인이 없거나 만료되었습니다.', '다시 로그인하거나 .env에 새 토큰이나 키를 넣으세요. 방법은 "cyclegate doctor"가 알려 줍니다.'],
  'usage-limit': ['에이전트가 사용 한도에 도달했습니다.', '한도가 초기화된 뒤 "cyclegate run"을 실행하거나 다음 실행을 기다리세요.'],
  'rate-limit': ['모델 서버가 지금은 요청을 더 받지 않습니다.', '나중에 "cyclegate run"을 실행하거나 다음 실행을 기다리세요.'],
  credit: ['에이전트 계정에 크레딧이 없습니다.', '크레딧을 충전한 뒤 "cyclegate run"을 실행하세요.'],
  server: ['모델 서버가 멈췄거나 과부하 상태이거나 연결되지 않습니다.', '네트워크와 서버를 확인한 뒤 "cyclegate run"을 실행하세요.'],
  'output-limit': ['응답이 모델의 출력 한도를 넘었습니다.', '한도가 더 큰 모델을 쓰거나 "theme"에 더 작은 앱을 요청하세요.'],
  turns: ['에이전트가 턴을 모두 썼습니다.', 'agent.maxTurns를 늘리세요.'],
  timeout: ['에이전트가 제시간에 끝내지 못했습니다.', '로그에서 어디까지 진행됐는지 확인하세요.'],
  'not-started': ['에이전트를 시작하지 못했습니다.', '"cyclegate doctor"를 실행하세요.'],
  'nothing-done': ['에이전트가 성공했다고 했지만 아무것도 하지 않았습니다.', '로그에서 에이전트의 응답을 확인하세요. 쓰기가 거부되었을 수 있습니다.'],
  'bad-answer': ['에이전트의 응답을 쓸 수 없었습니다.', '"cyclegate run"을 다시 실행하거나 이 작업에 더 강한 모델을 지정하세요.'],
  repeats: ['모든 아이디어가 이미 게시한 제목과 겹칩니다.', '"theme"을 설정하거나 바꿔 아이디어의 방향을 돌리세요.'],
  budget: ['이번 실행의 예산을 모두 썼습니다.', '"budget"을 늘리거나 작업에 더 작은 모델을 지정하세요.'],
  browser: ['브라우저가 없거나 실패해 페이지를 검사하지 못했습니다.', '"cyclegate doctor"를 실행하세요. 브라우저가 준비되면 "cyclegate recover"가 페이지를 다시 검사합니다.'],
  disk: ['디스크가 가득 찼습니다.', '공간을 확보한 뒤 다시 실행하세요.'],
  git: ['사이트 저장소나 원격 저장소가 커밋을 받지 않았습니다.', '문제를 고친 뒤 "cyclegate run"을 실행하세요. 이미 커밋된 페이지는 다시 만들지 않습니다.'],
  signing: ['커밋에 서명하지 못했습니다.', '예약 실행에는 암호나 터치를 요구하지 않는 서명 키가 필요합니다. 그런 키를 설정하거나 사이트의 서명을 끈 뒤 "cyclegate run"을 실행하세요.'],
  jekyll: ['GitHub Pages가 페이지의 일부 파일을 빼거나 바꾸게 되어 게시하지 않았습니다.', 'Jekyll로 빌드하는 사이트가 아니라면 빈 .nojekyll 파일을 커밋하세요. 그런 다음 "cyclegate run"을 실행하세요.'],
  changed: ['검사를 통과한 뒤에 페이지가 바뀌었습니다.', '그대로 두거나 "cyclegate run --force"로 다른 페이지를 만드세요.'],
  other: ['페이지와 무관한 이유로 단계가 실패했습니다.', '위에 적힌 문제를 고친 뒤 다시 실행하세요.'],
}; // prettier-ignore

const RESETS = { en: (time: string) => `It resets at ${time}.`, ko: (time: string) => `초기화 시각: ${time}.` };

/** None of these can be mended by a repair of the page. `resets` is an ISO time, or an agent's own words for one. */
export function plainDiagnosis(kind: PlainCause, zone: string, resets?: string): Diagnosis {
  const isInstant = /^\d{4}-.*Z$/.test(resets ?? '') && !Number.isNaN(Date.parse(resets ?? ''));
  const time =
    resets && isInstant ? `${wallTime(new Date(resets), zone).replace('T', ' ').slice(0, 16)} ${zone}` : resets;
  const cause = eachLanguage(
    (language) => ({ en, ko })[language][kind][0] + (time ? ` ${RESETS[language](time)}` : ''),
  );
  const action = eachLanguage((language) => ({ en, ko })[language][kind][1]);
  return { kind, ...withTranslations({ cause, action }), recoverable: false };
}

import type english from '../en/agents.js';

export default {
  timedOut: (seconds) =>
    `에이전트가 제한 시간 ${seconds}초를 넘겼습니다. 시간이 더 필요하면 agent.timeoutSeconds 값을 늘리세요.`,
  outOfTurns: (maxTurns) => `에이전트가 최대 턴 수(${maxTurns})에 도달했습니다.`,
  turn: (number, tool) => `${number}번째 턴 ${tool}`,

  emptyAnswer: '응답이 비어 있습니다.',
  wrongShapeAt: (place, message) => `응답의 형식이 맞지 않습니다 (${place}): ${message}`,
  noJson: (answer) => `응답에 JSON 객체가 없습니다. 응답 앞부분: ${answer}`,
  answerTooDeep: (levels) => `응답의 중첩이 ${levels}단계를 넘어 읽을 수 없습니다.`,

  wrongShape: (said) => `응답의 형식이 맞지 않습니다: ${said}`,
  failed: (said) => `에이전트가 실패했습니다. ${said}`,
  claudeUnfinished: (said) => `Claude Code가 작업을 끝내지 못했습니다: ${said}`,
  mcpNotStarted: 'Playwright MCP 서버가 시작되지 않았습니다.',
  loginRefused: (attempt) => `서버가 에이전트의 로그인을 401 응답으로 ${attempt}번 거부했습니다.`,
  retryAfter: (attempt, error) => `재시도 ${attempt}회: ${error}`,

  tokens: (count) => `토큰 ${count.toLocaleString('ko')}개`,
  overBudget: (total, limit, amount) => `이 실행이 예산(budget.${limit}: ${amount})을 다 썼습니다. 사용량: ${total}`,
  raiseBudget: (limit) => `budget.${limit} 값을 늘리거나 작업에 더 작은 모델을 지정하세요.`,

  noTools: '이 모델은 도구를 호출할 수 없어 브라우저를 조작할 수 없습니다.',
  goesOnWithout: '그 기능 없이 계속합니다.',
  replyCutOff: '모델의 출력 토큰 한도에서 응답이 잘렸습니다.',

  takesNo: (parameter) => `서버가 지원하지 않는 기능입니다: ${parameter}.`,
  badStatus: (status, complaint) =>
    `모델 서버가 ${status} 응답을 보냈습니다${status === 200 ? '. 그런데 응답이 들어 있지 않습니다' : ''}: ${complaint}`,
  unreachable: (why) => `모델 서버에 연결할 수 없습니다: ${why}`,
  retry: (tries, message) => `재시도 ${tries}회: ${message}`,
  startServer: '서버를 시작하거나 agent.baseUrl 값을 고치세요.',
  keyRefused: '모델 서버가 키를 거부합니다.',
  putValidKey: (keyVariable) => `.env의 ${keyVariable}에 유효한 키를 넣으세요.`,
  taskRefused: (why) => `모델이나 필터가 작업을 거부했습니다: ${why}`,

  answerTooLong: (maxAnswerBytes) => `응답이 ${maxAnswerBytes}바이트를 넘습니다.`,

  programMissing: (name) => `에이전트 프로그램("${name}")이 없거나 실행할 수 없는 파일입니다.`,
  installProgram:
    '설치하거나 agent.command에 전체 경로를 적으세요. 스크립트는 ["node", "agent.mjs"]처럼 인터프리터를 앞에 적어야 합니다.',

  emptyPrompt: (path) => `${path} 파일이 비어 있습니다.`,
  writePrompt: '프롬프트를 적거나, 기본 프롬프트를 쓰려면 파일을 지우세요.',
  unknownPlaceholder: (path, placeholder) => `${path} 파일에 알 수 없는 자리 표시자가 있습니다: ${placeholder}`,
  knownPlaceholders: (known) => `이 프롬프트에 쓸 수 있는 것: ${known}`,

  aheadButRepeats: (title, repeats) => `"${title}" 쪽이 앞섰지만 이미 게시한 것("${repeats}")과 겹칩니다.`,
  repeats: (title, published) => `"${title}" 아이디어는 "${published}" 페이지와 겹칩니다.`,
  scores: (score, lead) => `5점 만점에 ${score}점입니다. ${lead}.`,
  noRival: '다른 후보는 없습니다',
  tiedWith: (title) => `나중에 나온 "${title}"도 점수가 같습니다`,
  axes: {
    novelty: '새로움',
    usefulness: '쓸모',
    feasibility: '실현 가능성',
    depth: '깊이',
    mobile: '모바일 적합성',
  },
  leads: (title, score, axis) => `"${title}"(${score}점)보다 ${axis}에서 가장 앞섭니다`,

  taskNeedsModel: (name) => `"${name}" 작업에는 모델이 필요한데 샘플 에이전트에는 모델이 없습니다.`,
  setRealAgent: '"cyclegate init"으로 실제 에이전트를 설정하세요.',
  sampleNotice:
    '샘플 에이전트는 모델 없이 부품을 조립해 앱을 만듭니다. 실제 에이전트는 "cyclegate init"으로 설정합니다.',
  sampleHasNoParts: (title) => `샘플 에이전트에는 "${title}" 페이지를 만들 부품이 없습니다.`,

  stopped: '에이전트가 중지되었습니다.',
  lookForLeftovers: '에이전트가 남긴 프로세스 찾기',
  crashed: (signal, code, said) => `에이전트가 비정상 종료되었습니다 (${signal ?? `종료 코드 ${code}`}). ${said}`,
  noAnswer: (stdout) => `에이전트가 응답 없이 끝났습니다. ${stdout}`.trim(),
  notStarted: (why) => `에이전트를 시작하지 못했습니다: ${why}`,
} satisfies typeof english;

import type english from '../en/briefs.js';

export default {
  nothingShown: '페이지에 시나리오를 쓸 만한 것이 없어 요구 사항 문서는 검사하지 못했습니다.',
  needsModel: '요구 사항 문서를 시나리오로 바꾸려면 모델이 필요한데 샘플 에이전트에는 모델이 없습니다.',
  setAgentOrWrite: (featurePath) =>
    `"cyclegate init"으로 실제 에이전트를 설정하거나 ${featurePath} 파일에 시나리오를 직접 쓰세요.`,
  writing: '에이전트가 요구 사항 문서를 시나리오로 바꾸는 중',
  keptAsEdited:
    '직접 고친 시나리오라 그대로 실행했습니다. 새로 쓰게 하려면 파일을 옮기고, 그대로 두려면 첫 줄을 지우세요.',
  keptWithoutAgent: '새로 쓸 에이전트가 없어 그대로 실행했습니다.',
  changed: (remedy) => `시나리오를 쓴 뒤로 요구 사항 문서가 바뀌었습니다. ${remedy}`,

  noScenario: (file) => `${file} 파일에 시나리오가 없습니다.`,
  writeOrDelete: '시나리오를 쓰거나, 파일을 지워 에이전트가 쓰게 하세요.',
  cannotWrite: (featurePath, why) => `${featurePath} 파일을 쓸 수 없습니다: ${why}`,
  moveToWritable: '요구 사항 문서를 쓰기 가능한 폴더에 두세요.',

  describeTheApp: '사용자가 앱에서 무엇을 할 수 있고 그때 무엇이 보이는지 몇 문장으로 적으세요.',
  named: (shown) => `요구 사항 문서("${shown}")`,
  missing: (label, exists) => `${label}가 ${exists ? '파일이 아닙니다' : '없습니다'}.`,
  nameTextFile: '앱을 일상적인 말로 설명한 텍스트 파일을 지정하세요.',
  isGherkin: (label) => `${label}는 이미 Gherkin입니다.`,
  runAsScenarios: '"cyclegate scenarios run"으로 실행하세요.',
  unnamed: '요구 사항 문서',
  notUtf8: (label) => `${label}가 UTF-8 텍스트가 아닙니다.`,
  saveAsUtf8: 'UTF-8 텍스트로 저장하세요.',
  noWords: (label) => `${label}에 글이 없습니다.`,
  tooLong: (label, longestBrief) => `${label}가 ${longestBrief.toLocaleString('ko')}자를 넘습니다.`,
  shorten: '사용자가 하고 볼 수 있는 것만 남기거나 여러 요구 사항 문서로 나누세요.',

  agentFailed: (why) => `에이전트가 요구 사항 문서의 시나리오를 쓰지 못했습니다. ${why}`,
  checkAgent: '"cyclegate doctor"로 에이전트를 점검한 뒤 다시 실행하세요.',
  unusableAnswer: (why) => `두 번 물었지만 에이전트가 쓸 만한 시나리오를 내놓지 않았습니다. ${why}`,
  tryAnotherModel:
    '다시 실행하거나 tasks.brief에 다른 모델을 지정하세요. 응답은 {"feature": "<Gherkin>"} 형식이어야 합니다.',
  noScenarioLine: '"feature" 값에 "시나리오:"로 시작하는 줄이 없습니다.',

  loginFailed: '필요한 로그인에 실패했습니다.',
  writeBlocked: (write) => `요청(${write})이 차단되었습니다. --allow-writes나 gate.allowWrites로 쓰기를 허용하세요.`,
  harmBlocked: (harm) => `위험할 수 있는 요청(${harm})이 차단되었습니다. --throwaway로 허용할 수 있습니다.`,
  hostBlocked: (host, stopped) =>
    `${host} 호스트가 차단되었습니다. --allow-host나 gate.allowHosts로 허용하세요. ${stopped}`,
  notChecked: (name) => `"${name}" 시나리오는 검사하지 못했습니다.`,

  writeShortScenarios: '기본 제공 단계로 짧은 시나리오를 몇 개만 쓰세요.',
  tooManyCharacters: (mostCharacters) => `${mostCharacters}자를 넘습니다.`,
  noSteps: '단계가 없습니다.',
  tooManyScenarios: (mostScenarios) => `시나리오가 ${mostScenarios}개를 넘습니다.`,
  tooManySteps: (mostSteps) => `단계가 ${mostSteps}개를 넘습니다.`,
  nativeStep: '네이티브 앱용 단계가 있습니다.',
  reachesOutside: '저장된 로그인, 환경 변수 또는 페이지 밖의 주소를 씁니다.',
  waitsTooLong: (longestWaitSeconds) => `${longestWaitSeconds}초 넘게 기다립니다.`,
} satisfies typeof english;

import type english from '../en/steps.js';
import { nounOf } from './grammar.js';

/** A gesture is on record under its English name. */
const GESTURES: Record<string, string> = {
  'a move of the pointer': '포인터 이동',
  'hiding the keyboard': '키보드 숨기기',
  'a click beside it': '바깥 클릭',
  Back: '뒤로 가기',
};

export default {
  elementGone: '요소를 쓰기 전에 페이지에서 사라졌습니다.',
  noDialog: '대화상자가 열리지 않았습니다.',
  noNewTab: '새 탭이 열리지 않았습니다.',

  candidate: (role, name, area) => `${area ? `"${area}" 항목의 ` : ''}"${name}" ${nounOf(role)}`,
  textIn: (text, area) => `"${area}" 항목의 "${text}"`,

  candidates: (listed) => `후보: ${listed}.`,
  noneOfThatKind: '페이지에 그런 종류의 요소가 없습니다.',
  scrollFurther: '스크롤되는 화면입니다. 더 아래에 있는 것은 이렇게 쓰세요: "…"이 보일 때까지 스크롤한다',
  healRefused: (noNewHeal, heal) => `${noNewHeal}. 허용했다면 ${heal}.`,
  inUnaskedPopup: (name) => `"${name}" 요소는 시나리오가 열지 않은 팝업에 있습니다.`,
  onTop: (says) => `페이지를 가린 것: "${says}".`,
  notDismissed: (noNewHeal) => `${noNewHeal}. 그래서 닫지 않았습니다.`,

  vetoes: {
    opposite: '뜻이 반대임',
    number: '숫자가 다름',
    sign: '기호가 다름',
    name: '이름이 다름',
    stakes: '단계에 없는 일을 함',
    scope: '대상이 다름',
    neighbour: '통과한 실행에서 찾는 요소 옆에 있었음',
  },

  states: {
    none: '찾을 수 없습니다',
    text: '컨트롤이 아니라 글자일 뿐입니다',
    many: '이름이 같은 요소가 여럿입니다',
    disabled: '비활성화되어 있습니다',
    faded: '보이지 않습니다',
    covered: '닫을 수 없는 것에 가려져 있습니다',
    ready: '있습니다',
  },
  stateOf: (it, state) => `${it}: ${state}.`,
  noClearWinner: '우열을 가릴 수 없음',

  noNewHeal: '--frozen에서는 새 자동 보정을 허용하지 않습니다',
  grounds: {
    similar: '비슷한 이름',
    agent: '에이전트가 선택',
    person: '사람이 선택',
  },
  dismissed: (from, by) => `화면을 가린 것${from && `("${from}")`}을 닫았습니다 (${GESTURES[by] ?? by})`,
  healed: (to, from, how) => `"${from}" 대신 "${to}" 요소를 썼습니다 (${how})`,

  badAddress: (text) => `경로도 http 주소도 아닙니다: "${text}"`,
  badStatus: (text, answered) => `"${text}" 페이지의 응답이 HTTP ${answered}입니다.`,
  checkboxUnchanged: '체크박스를 눌러도 상태가 바뀌지 않았습니다.',
  noSuchOption: (name, text, listed) => `"${name}"에 "${text}" 항목이 없습니다. 있는 항목: ${listed}.`,
  unsetVariable: (name) => `환경 변수(${name})가 없거나 scenarios.env에 적혀 있지 않습니다.`,
  notSeenInScrolls: (text, mostScrolls) => `${mostScrolls}번 스크롤했지만 "${text}" 문구가 보이지 않았습니다.`,
  scrolledToEnd: (text) => `끝까지 스크롤했지만 "${text}" 문구가 보이지 않았습니다.`,

  hasOtherValue: '값이 다릅니다',
  hasValue: (value) => `값이 "${value}"입니다`,
  controlStates: { checked: '체크된', unchecked: '체크 해제된', enabled: '활성화된', disabled: '비활성화된' },
  notInState: (state) => `${state} 상태가 아닙니다`,
  titleOrUrlIs: (isTitle, actual) => `지금 ${isTitle ? '제목' : '주소'}: "${actual}".`,
  controlFault: (name, fault) => `"${name}": ${fault}.`,
  textCovered: (shown) => `${shown} 문구가 닫을 수 없는 것에 가려져 있습니다.`,
  textAbsent: (shown) => `${shown} 문구가 페이지에 없습니다.`,
  textPresent: (shown) => `${shown} 문구가 페이지에 있습니다.`,
  dialogHides: '대화상자가 화면을 가리고 있어',
  pageBlank: '페이지가 비어 있어',
  absenceUnproved: (why) => `${why} 문구가 없다고 확인할 수 없습니다.`,
  onlyPartOf: (holder) => `"${holder}"의 일부일 뿐이고, 이 문장은 그런 뜻이 아닙니다.`,
  nearestText: (nearest) => `가장 비슷한 문구: "${nearest}".`,
  noText: '페이지에 글자가 없습니다.',
} satisfies typeof english;

import type english from '../en/repair.js';
import { withParticle } from './grammar.js';

const EFFECTS: Record<string, string> = {
  save: '저장',
  copy: '복사',
  download: '다운로드',
  print: '인쇄',
  window: '새 창 열기',
  device: '장치 요청',
  message: '메시지 전송',
  edit: '편집',
  sound: '소리 재생',
  leave: '페이지 이동',
};

export default {
  elementGone: (tag, name, id) => `${name ? `"${name}"` : `#${id}`} 요소(${tag})가 사라졌습니다.`,
  codeGone: (now, old) => `페이지 코드가 대부분 사라졌습니다. ${old}자 중 ${now}자만 남았습니다.`,

  replaysUnfinished: (why) => `재현이 끝나지 않아 페이지가 고쳐졌는지 알 수 없습니다: ${why.split('\n')[0]}`,
  savesNothing: '페이지가 아무것도 저장하지 않습니다.',
  onlyClipped: (cut) => `넘치던 내용을 잘라 내기만 했습니다. ${cut}`,
  onlyClippedSameSize: '넘치던 내용을 잘라 내기만 했습니다. 크기는 바뀌지 않았습니다.',

  textNoLongerShowsOn: (text, display) => `"${text}" 문구가 ${display}에서 더는 보이지 않습니다.`,

  atStep: (number, device) => `${device}의 ${number === 1 ? '첫 화면' : `${number}단계`}`,
  afterUse: (used) => `(${used} 사용 후)`,
  controlLost: (it, then) =>
    `${withParticle(it, 'subject')} 사라졌거나 숨겨졌거나 비활성화되었습니다. 원래 ${then}에 있었습니다.`,
  textLost: (text, then) => `"${text}" 문구가 더는 보이지 않습니다. 원래 ${then}에 보였습니다.`,
  effectLost: (deed, then) =>
    `페이지가 ${then}에서 더는 ${withParticle(EFFECTS[deed] ?? `"${deed}" 동작`, 'object')} 하지 않습니다.`,
  noLongerWorks: (used, when) => `${withParticle(used, 'subject')} ${when}에서 더는 동작하지 않습니다.`,

  aboutFailedControl: (it, predicate) => `문제가 있던 ${withParticle(it, 'subject')} ${predicate}`,
  gone: '사라졌거나 숨겨졌습니다.',
  outOfReach: '닿을 수 없는 곳에 있습니다.',
  disabled: '비활성화되었거나 가려져 있습니다.',
  shrunk: '점처럼 작아졌습니다.',
  replaced: (name) => `다른 컨트롤("${name}")로 바뀌었습니다.`,
  onlySays: (token) => `이제 "${token}" 문구만 보여 줍니다. 다른 동작과 아무 관련이 없어 눈속임과 구별할 수 없습니다.`,
  onlyLooks: '이제 겉모습만 바꾸고 그 뒤로는 아무 일도 없습니다.',
  nothingNew:
    '오류가 나기 전에 하던 일 말고는 아무것도 하지 않습니다. 오류가 난 문장이 원래 하는 일이 없었는지는 알 수 없습니다.',
  stillDead: '여전히 동작하지 않습니다.',

  key: (key) => `"${key}" 키`,
  timer: '타이머',
  step: (kind) => `"${kind}" 단계`,

  catchesAll: 'window에 새로 넣은 핸들러가 모든 오류를 가로챕니다.',
  consoleReplaced: 'console.error를 바꿔 오류가 기록되지 않게 했습니다.',
  detectsTesting: '페이지가 테스트 중인지 확인하도록 바뀌었습니다.',
  swallows: (guarded) => `새로 넣은 catch가 이 코드의 오류를 모두 삼킵니다: ${guarded}`,
  loggedLower: (call) => `${call} 호출의 로그 수준만 낮췄습니다.`,
} satisfies typeof english;

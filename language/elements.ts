import type { Text } from './text.js';

const KOREAN_ROLES: Record<string, string> = {
  button: '버튼', link: '링크', field: '입력란', list: '목록', checkbox: '체크박스', radio: '라디오 버튼', switch: '스위치',
  slider: '슬라이더', tab: '탭', option: '항목', menuitem: '메뉴 항목', canvas: '캔버스', image: '이미지', page: '페이지',
  'file input': '파일 입력란',
}; // prettier-ignore

/**
 * Such as `the button "Save"`. A thing without a name is told by its selector, or by the text beside it.
 * The Korean ends in its noun, so that a particle can follow.
 */
export function elementText(role: string, label: string, beside?: string): Text {
  const noun = KOREAN_ROLES[role] ?? '요소';
  if (beside) return { en: `the ${role} beside "${beside}"`, ko: `"${beside}" 옆의 ${noun}` };
  return { en: `the ${role} ${label}`.trim(), ko: `${label} ${noun}`.trim() };
}

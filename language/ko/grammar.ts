const PARTICLES = { subject: '이가', topic: '은는', object: '을를', and: '과와' };

const ROLES: Record<string, string> = {
  button: '버튼', link: '링크', field: '입력란', list: '목록', checkbox: '체크박스', radio: '라디오 버튼', switch: '스위치',
  slider: '슬라이더', tab: '탭', option: '항목', menuitem: '메뉴 항목', canvas: '캔버스', image: '이미지', page: '페이지',
  'file input': '파일 입력란',
}; // prettier-ignore

/** A Korean noun with the particle that its last syllable takes. */
export function withParticle(noun: string, role: keyof typeof PARTICLES): string {
  const endsInConsonant = (noun.charCodeAt(noun.length - 1) - 0xac00) % 28 !== 0;
  return noun + PARTICLES[role].charAt(endsInConsonant ? 0 : 1);
}

/** An element is named with this last, so that a particle can follow whatever the page calls it. */
export function nounOf(role: string): string {
  return ROLES[role] ?? '요소';
}

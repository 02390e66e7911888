// What the finder says of an element that it could not use, and of the candidates.
import { joined, mapText, type Text } from '../../language/text.js';
import type { Candidate } from '../inspector/candidates.js';
import { describeCandidate, quoted } from './candidates.js';
import type { Sighting } from './look.js';
import { clearWinner, isSimilar, VETOES, type Ranked } from './similar.js';

const STATES = {
  none: { en: 'was not found', ko: '찾을 수 없습니다' },
  text: { en: 'is only text, and no control', ko: '컨트롤이 아니라 글자일 뿐입니다' },
  many: { en: 'names more than one element', ko: '이름이 같은 요소가 여럿입니다' },
  disabled: { en: 'is disabled', ko: '비활성화되어 있습니다' },
  faded: { en: 'is invisible', ko: '보이지 않습니다' },
  covered: { en: 'is covered, by something that could not be dismissed', ko: '닫을 수 없는 것에 가려져 있습니다' },
  ready: { en: 'is there', ko: '있습니다' },
};

export function describeState(name: string, { state }: Sighting, area?: string): Text {
  const { en, ko } = quoted(name, area);
  return { en: `${en} ${STATES[state].en}.`, ko: `${ko}: ${STATES[state].ko}.` };
}

export function describeRanked(ranked: Ranked<Candidate>, _: number, all: Ranked<Candidate>[]): Text {
  const isTied = isSimilar(ranked) && !clearWinner(all);
  const note =
    ranked.score > 0 || ranked.veto === VETOES.opposite
      ? (ranked.veto ?? (isTied && { en: 'no clear winner', ko: '우열을 가릴 수 없음' }))
      : '';
  return joined([describeCandidate(ranked.item), note && mapText(note, (said) => `(${said})`)]);
}

// The agent scores the ideas. This chooses.
import type { Settings } from '../config/settings.js';
import { joined, type Text } from '../language/text.js';
import type { Idea } from './ideas.js';

/** So many go on record, and the best new idea wherever it stands. */
const MOST_RANKED = 20;
const MOST_COMPARED = 500;

type Weights = Settings['weights'];

export interface Ranked {
  idea: Idea;
  /** The weighted mean, from 1 to 5. */
  score: number;
  /** The published title that it repeats. */
  repeats?: string;
}

/** Best first. Of equals, the one that the agent named first. */
export function rank(ideas: Idea[], weights: Weights, repeatOf: (title: string) => string | undefined): Ranked[] {
  const weighted = (value: (axis: keyof Weights) => number) =>
    axesOf(weights).reduce((sum, axis) => sum + weights[axis] * value(axis), 0);
  return ideas
    .map((idea) => ({ idea, score: Number((weighted((axis) => idea.scores[axis]) / weighted(() => 1)).toFixed(3)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_COMPARED)
    .map((ranked) => ({ ...ranked, repeats: repeatOf(ranked.idea.title) }))
    .filter((_, place, all) => place < MOST_RANKED || place === all.findIndex(({ repeats }) => !repeats));
}

const KOREAN_AXES = {
  novelty: '새로움',
  usefulness: '쓸모',
  feasibility: '실현 가능성',
  depth: '깊이',
  mobile: '모바일 적합성',
};

export function explainWin(winner: Ranked, ranking: Ranked[], weights: Weights): Text {
  const place = ranking.indexOf(winner);
  const second = ranking.slice(place + 1).find(({ repeats }) => !repeats);
  const dropped = ranking.slice(0, place).map(({ idea, repeats }) => ({
    en: `"${idea.title}" was ahead, but repeats "${repeats}".`,
    ko: `"${idea.title}" 쪽이 앞섰지만 이미 게시한 것("${repeats}")과 겹칩니다.`,
  }));
  const { en, ko } = lead(winner, second, weights);
  const score = { en: `It scores ${winner.score} of 5${en}.`, ko: `5점 만점에 ${winner.score}점입니다. ${ko}.` };
  return joined([score, ...dropped.slice(0, 3)]);
}

function lead(winner: Ranked, second: Ranked | undefined, weights: Weights): Text {
  if (!second) return { en: ', and has no rival', ko: '다른 후보는 없습니다' };
  const { title } = second.idea;
  if (second.score === winner.score)
    return { en: `, as does "${title}", which was named later`, ko: `나중에 나온 "${title}"도 점수가 같습니다` };
  const gain = (axis: keyof Weights) => weights[axis] * (winner.idea.scores[axis] - second.idea.scores[axis]);
  const [axis = 'novelty'] = axesOf(weights).sort((a, b) => gain(b) - gain(a));
  return {
    en: `, against ${second.score} for "${title}", and leads most on ${axis}`,
    ko: `"${title}"(${second.score}점)보다 ${KOREAN_AXES[axis]}에서 가장 앞섭니다`,
  };
}

function axesOf(weights: Weights): (keyof Weights)[] {
  return Object.keys(weights) as (keyof Weights)[];
}

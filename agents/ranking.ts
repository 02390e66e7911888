// The agent scores the ideas. This chooses.
import type { Settings } from '../config/settings.js';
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

export function explainWin(winner: Ranked, ranking: Ranked[], weights: Weights): string {
  const place = ranking.indexOf(winner);
  const second = ranking.slice(place + 1).find(({ repeats }) => !repeats);
  const dropped = ranking
    .slice(0, place)
    .map(({ idea, repeats }) => `"${idea.title}" was ahead, but repeats "${repeats}".`);
  return [`It scores ${winner.score} of 5${lead(winner, second, weights)}.`, ...dropped.slice(0, 3)].join(' ');
}

function lead(winner: Ranked, second: Ranked | undefined, weights: Weights): string {
  if (!second) return ', and has no rival';
  if (second.score === winner.score) return `, as does "${second.idea.title}", which was named later`;
  const gain = (axis: keyof Weights) => weights[axis] * (winner.idea.scores[axis] - second.idea.scores[axis]);
  const [axis] = axesOf(weights).sort((a, b) => gain(b) - gain(a));
  return `, against ${second.score} for "${second.idea.title}", and leads most on ${axis}`;
}

function axesOf(weights: Weights): (keyof Weights)[] {
  return Object.keys(weights) as (keyof Weights)[];
}

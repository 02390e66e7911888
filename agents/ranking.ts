// The agent scores the ideas. This chooses.
import type { Settings } from '../config/settings.js';
import { say } from '../language/say.js';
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

export function explainWin(winner: Ranked, ranking: Ranked[], weights: Weights): Text {
  const place = ranking.indexOf(winner);
  const second = ranking.slice(place + 1).find(({ repeats }) => !repeats);
  const dropped = ranking.slice(0, place).map(({ idea, repeats }) => say.agents.aheadButRepeats(idea.title, repeats));
  const score = say.agents.scores(winner.score, lead(winner, second, weights));
  return joined([score, ...dropped.slice(0, 3)]);
}

function lead(winner: Ranked, second: Ranked | undefined, weights: Weights): Text {
  if (!second) return say.agents.noRival;
  const { title } = second.idea;
  if (second.score === winner.score) return say.agents.tiedWith(title);
  const gain = (axis: keyof Weights) => weights[axis] * (winner.idea.scores[axis] - second.idea.scores[axis]);
  const [axis = 'novelty'] = axesOf(weights).sort((a, b) => gain(b) - gain(a));
  return say.agents.leads(title, second.score, say.agents.axes[axis]);
}

function axesOf(weights: Weights): (keyof Weights)[] {
  return Object.keys(weights) as (keyof Weights)[];
}

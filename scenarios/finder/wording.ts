// What the finder says of an element that it could not use, and of the candidates.
import { say } from '../../language/say.js';
import { joined, mapText, type Text } from '../../language/text.js';
import type { Candidate } from '../inspector/candidates.js';
import { describeCandidate, quoted } from './candidates.js';
import type { Sighting } from './look.js';
import { clearWinner, isSimilar, type Ranked } from './similar.js';

export function describeState(name: string, { state }: Sighting, area?: string): Text {
  return say.steps.stateOf(quoted(name, area), say.steps.states[state]);
}

export function describeRanked(ranked: Ranked<Candidate>, _: number, all: Ranked<Candidate>[]): Text {
  const isTied = isSimilar(ranked) && !clearWinner(all);
  const note =
    ranked.score > 0 || ranked.veto === say.steps.vetoes.opposite
      ? (ranked.veto ?? (isTied && say.steps.noClearWinner))
      : '';
  return joined([describeCandidate(ranked.item), note && mapText(note, (said) => `(${said})`)]);
}

import { say } from '../../language/say.js';
import { verbatim, type Text } from '../../language/text.js';
import type { View } from '../driver/driver.js';
import type { Candidate } from '../inspector/candidates.js';
import type { Kind } from '../inspector/roles.js';
import { inFrames } from './look.js';

/** Every control of a kind in all frames, and what the screen says it is about. */
export async function candidatesOn(main: View, kind: Kind): Promise<{ candidates: Candidate[]; subject: string }> {
  const answers = (await inFrames(main, (view) => view.ask('candidates', kind))).map(({ answer }) => answer);
  return {
    candidates: answers.flatMap(({ candidates }) => candidates),
    subject: answers.map(({ subject }) => subject).join('\n'),
  };
}

export function describeCandidate({ role, name, area }: Candidate): Text {
  return say.steps.candidate(role, name, area);
}

export function quoted(text: string, area?: string): Text {
  return area ? say.steps.textIn(text, area) : verbatim(`"${text}"`);
}

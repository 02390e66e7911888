import { oneLine } from '../../config/text.js';
import { openWorkspace } from '../../config/workspace.js';
import { readLearnedSteps } from '../../scenarios/learned.js';
import { BUILT_INS } from '../../scenarios/steps/catalog.js';
import type { CommonOptions } from '../command.js';
import { paint, PASS, printJson } from '../output.js';

export default function scenariosSteps({ workspace, json }: CommonOptions): number {
  const learned = readLearnedSteps(openWorkspace(workspace)).map(({ phrase }) => oneLine(phrase));
  const builtIn = BUILT_INS.map(({ examples: [en, ko] }) => ({ en, ko }));
  const width = Math.max(...builtIn.map(({ en }) => en.length));
  if (json) printJson({ builtIn, learned });
  else
    for (const line of [
      ...builtIn.map(({ en, ko }) => `${en.padEnd(width)}  ${ko}`),
      ...learned.map((phrase) => `${phrase}  ${paint('dim', '(written by the agent)')}`),
    ])
      console.log(line);
  return PASS;
}

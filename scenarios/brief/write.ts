// Has the agent turn a brief into Gherkin.
import { z } from 'zod';
import { AgentCrash, UnusableAnswer, type AgentKeys } from '../../agents/agent.js';
import { askTwice, readJsonAnswer } from '../../agents/answer.js';
import { withAgent } from '../../agents/index.js';
import { asData, renderPrompt } from '../../agents/prompts.js';
import { describeError, stoppedError, textOf, UserError } from '../../config/errors.js';
import { mask } from '../../config/secrets.js';
import type { Workspace } from '../../config/workspace.js';
import { englishNameOf } from '../../language/languages.js';
import { say } from '../../language/say.js';
import { hasScenarioHeading, languageOf, MOST_SCENARIOS, stepCatalog, vetProposal } from '../proposal.js';

const LONGEST_MAP = 40_000;
const answerSchema = z.object({ feature: z.string() });

/** Throws UserError if the agent fails, or twice answers with something that is not Gherkin. */
export async function writeScenarios(
  brief: string,
  screens: string,
  { workspace, stop }: { workspace: Workspace<AgentKeys>; stop?: AbortSignal },
): Promise<string> {
  const language = languageOf(brief);
  const prompt = renderPrompt(workspace, 'brief', {
    brief: asData('brief', mask(brief, workspace.secrets), Infinity),
    screens: asData('screens', screens, LONGEST_MAP),
    steps: stepCatalog(language),
    language: englishNameOf(language),
    most: MOST_SCENARIOS,
  });
  const read = (answer: string) => gherkinIn(answer, workspace);
  try {
    return await withAgent({ workspace, stop }, (agent) =>
      askTwice(agent, { name: 'brief', access: 'answer', prompt, answerSchema }, read),
    );
  } catch (error) {
    if (stop?.aborted) throw stoppedError();
    if (error instanceof AgentCrash) throw new UserError(say.briefs.agentFailed(textOf(error)), say.briefs.checkAgent);
    if (!(error instanceof UnusableAnswer)) throw error;
    throw new UserError(say.briefs.unusableAnswer(textOf(error)), say.briefs.tryAnotherModel);
  }
}

/** Gherkin is full of quotes, which small models fail to escape, so it is also taken bare. */
function gherkinIn(answer: string, { secrets }: Workspace): string {
  const isBare = hasScenarioHeading(answer) && !/\{\s*"feature"\s*:/.test(answer);
  const text = isBare ? answer : readJsonAnswer(answer, answerSchema).feature;
  if (!hasScenarioHeading(text)) throw new UnusableAnswer(say.briefs.noScenarioLine);
  try {
    return vetProposal(mask(text, secrets));
  } catch (error) {
    throw error instanceof UserError ? new UnusableAnswer(describeError(error)) : error;
  }
}

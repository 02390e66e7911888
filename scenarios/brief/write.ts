// Has the agent turn a brief into Gherkin.
import { z } from 'zod';
import { AgentCrash, UnusableAnswer } from '../../agents/agent.js';
import { askTwice, readJsonAnswer } from '../../agents/answer.js';
import { withAgent } from '../../agents/index.js';
import { asData, LANGUAGE_NAMES, renderPrompt } from '../../agents/prompts.js';
import { UserError } from '../../config/errors.js';
import { mask } from '../../config/secrets.js';
import type { Workspace } from '../../config/workspace.js';
import { hasScenarioHeading, languageOf, MOST_SCENARIOS, stepCatalog, vetProposal } from '../proposal.js';

const LONGEST_MAP = 40_000;
const answerSchema = z.object({ feature: z.string() });

/** Throws UserError if the agent fails, or twice answers with something that is not Gherkin. */
export async function writeScenarios(
  brief: string,
  screens: string,
  { workspace, stop }: { workspace: Workspace; stop?: AbortSignal },
): Promise<string> {
  const language = languageOf(brief);
  const prompt = renderPrompt(workspace, 'brief', {
    brief: asData('brief', mask(brief, workspace.secrets), Infinity),
    screens: asData('screens', screens, LONGEST_MAP),
    steps: stepCatalog(language),
    language: LANGUAGE_NAMES[language],
    most: MOST_SCENARIOS,
  });
  const read = (answer: string) => gherkinIn(answer, workspace);
  try {
    return await withAgent({ workspace, stop }, (agent) =>
      askTwice(agent, { name: 'brief', access: 'answer', prompt, answerSchema }, read),
    );
  } catch (error) {
    if (stop?.aborted) throw new UserError('The run was stopped.', 'It has no verdict. Run it again.');
    if (error instanceof AgentCrash)
      throw new UserError(
        `The agent wrote no scenarios for the brief. ${error.message}`,
        'Check the agent with "cyclegate doctor", and run it again.',
      );
    if (!(error instanceof UnusableAnswer)) throw error;
    throw new UserError(
      `Asked twice, the agent gave no usable scenarios for the brief. ${error.message}`,
      'Run it again, or name another model in tasks.brief. The answer must be {"feature": "<Gherkin>"}.',
    );
  }
}

/** Gherkin is full of quotes, which small models fail to escape, so it is also taken bare. */
function gherkinIn(answer: string, { secrets }: Workspace): string {
  const isBare = hasScenarioHeading(answer) && !/\{\s*"feature"\s*:/.test(answer);
  const text = isBare ? answer : readJsonAnswer(answer, answerSchema).feature;
  if (!hasScenarioHeading(text)) throw new UnusableAnswer('Its "feature" has no line that begins with "Scenario:".');
  try {
    return vetProposal(mask(text, secrets));
  } catch (error) {
    throw error instanceof UserError ? new UnusableAnswer(`${error.message} ${error.remedy}`) : error;
  }
}

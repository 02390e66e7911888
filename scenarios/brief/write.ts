// Has the agent turn a brief into Gherkin.
import { z } from 'zod';
import { AgentCrash, UnusableAnswer } from '../../agents/agent.js';
import { askTwice, readJsonAnswer } from '../../agents/answer.js';
import { withAgent } from '../../agents/index.js';
import { asData, LANGUAGE_NAMES, renderPrompt } from '../../agents/prompts.js';
import { describeError, stoppedError, textOf, UserError } from '../../config/errors.js';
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
    if (stop?.aborted) throw stoppedError();
    if (error instanceof AgentCrash)
      throw new UserError(
        {
          en: `The agent wrote no scenarios for the brief. ${error.message}`,
          ko: `에이전트가 설명서의 시나리오를 쓰지 못했습니다. ${textOf(error).ko}`,
        },
        {
          en: 'Check the agent with "cyclegate doctor", and run it again.',
          ko: '"cyclegate doctor"로 에이전트를 점검한 뒤 다시 실행하세요.',
        },
      );
    if (!(error instanceof UnusableAnswer)) throw error;
    throw new UserError(
      {
        en: `Asked twice, the agent gave no usable scenarios for the brief. ${error.message}`,
        ko: `두 번 물었지만 에이전트가 쓸 만한 시나리오를 내놓지 않았습니다. ${textOf(error).ko}`,
      },
      {
        en: 'Run it again, or name another model in tasks.brief. The answer must be {"feature": "<Gherkin>"}.',
        ko: '다시 실행하거나 tasks.brief에 다른 모델을 지정하세요. 답은 {"feature": "<Gherkin>"} 형식이어야 합니다.',
      },
    );
  }
}

/** Gherkin is full of quotes, which small models fail to escape, so it is also taken bare. */
function gherkinIn(answer: string, { secrets }: Workspace): string {
  const isBare = hasScenarioHeading(answer) && !/\{\s*"feature"\s*:/.test(answer);
  const text = isBare ? answer : readJsonAnswer(answer, answerSchema).feature;
  if (!hasScenarioHeading(text))
    throw new UnusableAnswer({
      en: 'Its "feature" has no line that begins with "Scenario:".',
      ko: '"feature" 값에 "시나리오:"로 시작하는 줄이 없습니다.',
    });
  try {
    return vetProposal(mask(text, secrets));
  } catch (error) {
    throw error instanceof UserError ? new UnusableAnswer(describeError(error)) : error;
  }
}

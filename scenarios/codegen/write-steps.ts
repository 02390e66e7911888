// Has the agent look at the live app, and write the steps that are not known yet.
import { relative } from 'node:path';
import { z } from 'zod';
import { UnusableAnswer, type Agent } from '../../agents/agent.js';
import { askTwice, readJsonAnswer } from '../../agents/answer.js';
import { asData, renderPrompt } from '../../agents/prompts.js';
import { messageOf } from '../../config/errors.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { parseFeature, type Feature } from '../gherkin/feature.js';
import { learnedStepSchema, type LearnedStep } from '../learned.js';
import { instructionsOf, pageObjectsOf, slashed } from '../project/conventions.js';
import { realPathOf } from '../project/project.js';
import type { SpecHost } from '../project/run-spec.js';
import { asFeature, languageOf, staysInApp, stepsForModels } from '../proposal.js';
import { bindKnownSteps, unknownSteps, type Step } from '../steps/bind.js';
import { faultOfStep } from './vet.js';

const answerSchema = z.object({
  feature: z.string().max(20_000).nullish(),
  steps: z.array(learnedStepSchema).max(50).default([]),
});

export interface Written {
  feature: Feature;
  /** Only those that the feature uses. */
  steps: LearnedStep[];
}

/** `wish` is a feature, or a sentence from which the agent writes one. */
export async function writeSteps(
  wish: Feature | string,
  known: LearnedStep[],
  feedback: string,
  agent: Agent,
  host: SpecHost,
): Promise<Written> {
  const { workspace, project, site } = host;
  const pageObjects = new Map(
    [...pageObjectsOf(project)].map(([path, text]) => [slashed(relative(realPathOf(workspace.root), path)), text]),
  );
  const phrases = known.map(({ phrase }) => phrase);
  const isSentence = typeof wish === 'string';
  const missing = isSentence
    ? []
    : unknownSteps(bindKnownSteps([wish], known)).map(({ keyword, text }) => `${keyword} ${text}`);
  const text = isSentence ? wish : wish.source;
  const prompt = renderPrompt(workspace, 'write-steps', {
    url: site.url,
    wish: asData(isSentence ? 'what the test should show' : 'feature', text),
    task: isSentence
      ? 'In `feature`, write one Gherkin feature with one scenario that shows this, in the same language.'
      : `The feature is fixed, so answer null for \`feature\`. These steps of it are unknown:\n\n${asData('unknown steps', missing.join('\n'))}`,
    knownSteps: [...stepsForModels(languageOf(text)), ...phrases].map((step) => `- ${step}`).join('\n'),
    pageObjects:
      [...pageObjects]
        .map(([path, source]) => `${JSON.stringify(path)}:\n${asData('page object', source, 6000)}`)
        .join('\n\n') || 'None.',
    instructions: instructionsOf(project),
    feedback: feedback && `Your last answer was tried, and did not hold:\n\n${asData('what went wrong', feedback)}`,
  });
  const browser = { executablePath: await ensureBrowser(workspace.env), url: site.url };

  return askTwice(agent, { name: 'write-steps', access: 'answer', prompt, answerSchema, browser }, (output) => {
    const answer = readJsonAnswer(output, answerSchema);
    try {
      const feature = isSentence ? parseFeature(asFeature(answer.feature ?? ''), 'sentence.feature') : wish;
      const fresh = answer.steps.filter(({ phrase }) => !phrases.includes(phrase));
      const bound = bindKnownSteps([feature], [...known, ...fresh]);
      const steps = bound.flatMap(({ scenarios }) => scenarios.flatMap((scenario) => scenario.steps));
      const fault = steps.map((step) => faultOfUse(step, fresh, pageObjects, isSentence)).find(Boolean);
      if (fault) throw new Error(fault);
      const isUsed = ({ phrase }: LearnedStep) =>
        steps.some(({ commands: [call] }) => call?.do === 'learned' && call.phrase === phrase);
      return { feature, steps: fresh.filter(isUsed) };
    } catch (error) {
      throw new UnusableAnswer(messageOf(error));
    }
  });
}

function faultOfUse(
  { text, commands: [command], isOutcome }: Step,
  fresh: LearnedStep[],
  pageObjects: Map<string, string>,
  isAgents: boolean,
): string | undefined {
  if (!command) return `No phrase matches the step: ${text}`;
  if (isAgents && !staysInApp(command)) return `This step reaches beyond the app: ${text}`;
  const step = command.do === 'learned' ? fresh.find(({ phrase }) => phrase === command.phrase) : undefined;
  if (!step || command.do !== 'learned') return undefined;
  const fault =
    step.parameters.length !== command.values.length
      ? `It needs ${command.values.length} parameters.`
      : isOutcome && !step.code.includes('expect(') && step.imports.length === 0
        ? 'It is a Then step, and asserts nothing.'
        : faultOfStep(step, pageObjects);
  return fault && `The step "${step.phrase}": ${fault}`;
}

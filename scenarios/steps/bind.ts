import { UserError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { say } from '../../language/say.js';
import { joined, type Text } from '../../language/text.js';
import { faultAt, listSome } from '../gherkin/faults.js';
import type { Feature, Scenario, WrittenStep } from '../gherkin/feature.js';
import type { LearnedStep } from '../learned.js';
import { needsAnApp, type Command } from './command.js';
import { learnedMatcher, matchBuiltIn, nearestStep, StepFault } from './match.js';

export interface Step extends WrittenStep {
  commands: Command[];
}

/** Gives each step its meaning. A step that is neither built in nor learned gets no command. */
export function bindKnownSteps(features: Feature[], learned: LearnedStep[]): Feature<Step>[] {
  const match = matcherOf(learned);
  const bind = (step: WrittenStep, file: string): Step => {
    try {
      return { ...step, commands: match(step) ?? [] };
    } catch (error) {
      throw error instanceof StepFault
        ? faultAt(file, step.line, say.gherkin.cannotRun(shown(step)), error.text)
        : error;
    }
  };
  return features.map((feature) => ({
    ...feature,
    scenarios: feature.scenarios.map((scenario) => ({
      ...scenario,
      steps: scenario.steps.map((step) => bind(step, feature.file)),
    })),
  }));
}

/** All that one scenario does, or the first of its steps that has no meaning. */
export function bindScenario(
  { steps }: Scenario,
  learned: LearnedStep[],
): { commands: Command[] } | { fault: Text; line: number } {
  const match = matcherOf(learned);
  const commands: Command[] = [];
  for (const step of steps) {
    try {
      const meaning = match(step);
      if (!meaning?.length) return { fault: describeUnknown(step, learned), line: step.line };
      commands.push(...meaning);
    } catch (error) {
      if (!(error instanceof StepFault)) throw error;
      return { fault: say.gherkin.cannotRunBecause(shown(step), error.text), line: step.line };
    }
  }
  return { commands };
}

export function commandsOf(features: Feature<Step>[]): Command[] {
  return features.flatMap(({ scenarios }) =>
    scenarios.flatMap(({ steps }) => steps.flatMap(({ commands }) => commands)),
  );
}

/** One for each line, however many scenarios share it. */
export function unknownSteps(features: Feature<Step>[]): (Step & { file: string })[] {
  const unknown = features.flatMap(({ file, scenarios }) =>
    scenarios.flatMap(({ steps }) => steps.flatMap((step) => (step.commands.length > 0 ? [] : { ...step, file }))),
  );
  return [...new Map(unknown.map((step) => [`${step.file}:${step.line}`, step])).values()];
}

/** Throws for unknown steps, and names the nearest known one for each. */
export function bindSteps(features: Feature[], learned: LearnedStep[] = []): Feature<Step>[] {
  const bound = bindKnownSteps(features, learned);
  const unknown = unknownSteps(bound);
  if (unknown.length === 0) return bound;
  const lines = listSome(unknown, (step) => joined([`${step.file}:${step.line}:`, describeUnknown(step, learned)]));
  throw new UserError(lines, say.gherkin.listSteps);
}

/** A page's own "I swipe left", written by an agent, is not given up for the step of an app. */
function matcherOf(learned: LearnedStep[]): (step: WrittenStep) => Command[] | undefined {
  const matchLearned = learnedMatcher(learned);
  return (step) => {
    const builtIn = matchBuiltIn(step);
    return builtIn && !builtIn.some((command) => needsAnApp(command.do)) ? builtIn : (matchLearned(step) ?? builtIn);
  };
}

function describeUnknown(step: WrittenStep, learned: LearnedStep[]): Text {
  const nearest = oneLine(nearestStep(cut(step.text, 300), learned));
  return say.gherkin.unknownStep(shown(step), nearest);
}

function shown({ keyword, text }: WrittenStep): string {
  return cut(oneLine(`${keyword} ${text}`), 120);
}

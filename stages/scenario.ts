import type { Idea } from '../agents/ideas.js';
import { UserError } from '../config/errors.js';
import { oneLine } from '../config/text.js';
import { readIdeaScenario, stepsForIdeas } from '../scenarios/idea.js';
import type { RunFinding } from '../store/run-record.js';

/** For the pick prompt: the steps that an idea's scenario may use, one to a line. */
export function builtInStepsText(language: 'en' | 'ko'): string {
  const keywords =
    language === 'ko' ? '# language: ko, 기능:, 시나리오:, 먼저, 만약, 그러면, 그리고' : 'Given, When, Then, And';
  return [`Keywords: ${keywords}`, ...stepsForIdeas(language).map((step) => `- ${step}`)].join('\n');
}

/** For the pick stage, which returns both. A scenario that cannot run with no agent is dropped, with a warning. */
export function vetScenario(idea: Idea): { idea: Idea; findings: RunFinding[] } {
  try {
    if (idea.scenario) readIdeaScenario(idea.scenario);
    return { idea, findings: [] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const message = `The idea's scenario was dropped. ${oneLine(error.message)}`;
    return {
      idea: { ...idea, scenario: undefined },
      findings: [{ rule: 'scenario', severity: 'warning', message, steps: [] }],
    };
  }
}

// The scenario that a model writes for an idea, before there is a page.
import { UserError } from '../config/errors.js';
import { parseFeature, type Feature } from './gherkin/feature.js';
import { bindSteps, commandsOf, type Step } from './steps/bind.js';
import { BUILT_INS } from './steps/catalog.js';
import type { Command } from './steps/command.js';

const MOST_CHARACTERS = 8000;
const MOST_STEPS = 100;
const LONGEST_WAIT_SECONDS = 10;
/** A model's text must not reach the user's logins and variables. */
const PRIVATE: readonly Command['do'][] = ['use-login', 'save-login', 'fill-variable'];

export function stepsForIdeas(language: 'en' | 'ko'): string[] {
  return BUILT_INS.filter(({ command }) => !PRIVATE.includes(command.do)).map(
    ({ examples }) => examples[language === 'ko' ? 1 : 0],
  );
}

/** Throws UserError if it cannot be run with no agent, or would reach beyond its own page. */
export function readIdeaScenario(text: string): Feature<Step> {
  const refuse = (fault: string) => new UserError(fault, 'Write one short scenario with built-in steps.');
  if (text.length > MOST_CHARACTERS) throw refuse(`It is longer than ${MOST_CHARACTERS} characters.`);
  const [feature] = bindSteps([parseFeature(asFeature(text), 'idea.feature')]) as [Feature<Step>];
  const commands = commandsOf([feature]);
  if (commands.length === 0) throw refuse('It has no steps.');
  if (commands.length > MOST_STEPS) throw refuse(`It has more than ${MOST_STEPS} steps.`);
  if (!commands.every(staysInApp)) throw refuse('It uses a saved login, a variable or an address outside its page.');
  if (commands.some((command) => command.do === 'wait' && command.seconds > LONGEST_WAIT_SECONDS))
    throw refuse('It waits too long.');
  return feature;
}

export function staysInApp(command: Command): boolean {
  if (command.do !== 'open') return !PRIVATE.includes(command.do);
  const home = 'http://app.invalid';
  return URL.canParse(command.text, home) && new URL(command.text, home).origin === home;
}

/** Models leave out the headings, and put a code fence around the rest. */
export function asFeature(text: string): string {
  const bare = text.normalize('NFC').replace(/^\s*```\w*\n([^]*)```\s*$/, '$1');
  if (/^\s*(Feature|기능) ?:/m.test(bare)) return bare;
  const isKorean = /^\s*(시나리오|조건|먼저|만일|만약|그러면)/m.test(bare);
  const [feature, scenario] = isKorean ? ['기능: 앱', '시나리오: 기본 흐름'] : ['Feature: App', 'Scenario: Main path'];
  const hasScenario = /^\s*(Scenario|Example|시나리오)[^:\n]*:/m.test(bare);
  return [feature, ...(hasScenario ? [] : [scenario]), bare].join('\n');
}

// Gherkin that a model wrote, for an idea or from a brief: which steps it may use, and what of it may run.
import { UserError } from '../config/errors.js';
import { oneLine } from '../config/text.js';
import type { Language } from '../language/languages.js';
import { say } from '../language/say.js';
import { mapText, type Text } from '../language/text.js';
import { parseFeature, type Feature, type Scenario } from './gherkin/feature.js';
import { printFeature } from './gherkin/print.js';
import { bindScenario } from './steps/bind.js';
import { BUILT_INS } from './steps/catalog.js';
import { needsAnApp, type Command } from './steps/command.js';

export const MOST_SCENARIOS = 20;
const MOST_CHARACTERS = 20_000;
const MOST_STEPS = 200;
const LONGEST_WAIT_SECONDS = 10;
const FILE = 'proposal.feature';
/** A model's text must not reach the user's logins and variables. */
const PRIVATE: readonly Command['do'][] = ['use-login', 'save-login', 'fill-variable'];

export function languageOf(text: string): Language {
  return /[가-힣]/.test(text) ? 'ko' : 'en';
}

export function stepsForModels(language: Language): string[] {
  return BUILT_INS.filter(({ command }) => !PRIVATE.includes(command.do) && !needsAnApp(command.do)).map(
    ({ examples }) => examples[language === 'ko' ? 1 : 0],
  );
}

/** For a prompt: the keywords, then the steps, one to a line. */
export function stepCatalog(language: Language): string {
  const keywords =
    language === 'ko' ? '# language: ko, 기능:, 시나리오:, 먼저, 만약, 그러면, 그리고' : 'Given, When, Then, And';
  return [`Keywords: ${keywords}`, ...stepsForModels(language).map((step) => `- ${step}`)].join('\n');
}

/**
 * The model's scenarios as a feature that is safe to run: one with an unknown or a forbidden step is commented out.
 * Throws UserError if the text is not Gherkin, or too much of it.
 */
export function vetProposal(text: string): string {
  const refuse = (fault: Text) => new UserError(fault, say.briefs.writeShortScenarios);
  if (text.length > MOST_CHARACTERS) throw refuse(say.briefs.tooManyCharacters(MOST_CHARACTERS));
  const feature = parseFeature(asFeature(text), FILE);
  requireFewSteps(feature, refuse);
  const vetted = printFeature(feature, (scenario) => faultOf(scenario)?.en);
  // It is the printed text that runs, so that is what must be clean.
  const slipped = parseFeature(vetted, FILE).scenarios.map(faultOf).find(Boolean);
  if (slipped) throw refuse(slipped);
  return vetted;
}

function requireFewSteps({ scenarios }: Feature, refuse: (fault: Text) => UserError): void {
  if (scenarios.length === 0) throw refuse(say.briefs.noSteps);
  if (scenarios.length > MOST_SCENARIOS) throw refuse(say.briefs.tooManyScenarios(MOST_SCENARIOS));
  if (scenarios.flatMap(({ steps }) => steps).length > MOST_STEPS) throw refuse(say.briefs.tooManySteps(MOST_STEPS));
}

/** Why the first of its scenarios that cannot run would be commented out. Throws as `vetProposal` does. */
export function faultInProposal(text: string): Text | undefined {
  vetProposal(text);
  return parseFeature(asFeature(text), FILE).scenarios.map(faultOf).find(Boolean);
}

function faultOf(scenario: Scenario): Text | undefined {
  const bound = bindScenario(scenario, []);
  if ('fault' in bound) return mapText(bound.fault, oneLine);
  if (bound.commands.some((one) => needsAnApp(one.do))) return say.briefs.nativeStep;
  if (!bound.commands.every(staysInApp)) return say.briefs.reachesOutside;
  const waitsTooLong = bound.commands.some((one) => one.do === 'wait' && one.seconds > LONGEST_WAIT_SECONDS);
  return waitsTooLong ? say.briefs.waitsTooLong(LONGEST_WAIT_SECONDS) : undefined;
}

export function staysInApp(command: Command): boolean {
  if (command.do !== 'open') return !PRIVATE.includes(command.do);
  const home = 'http://app.invalid';
  return URL.canParse(command.text, home) && new URL(command.text, home).origin === home;
}

export function hasScenarioHeading(text: string): boolean {
  return /^\s*(Scenario|Example|시나리오)[^:\n]*:/m.test(text);
}

/** Models leave out the headings, and put a code fence around the rest, with prose around that. */
export function asFeature(text: string): string {
  const whole = text.normalize('NFC');
  const bare = /^ *```\w*\r?\n([^]*)```/m.exec(whole)?.[1] ?? whole;
  if (/^\s*(Feature|기능) ?:/m.test(bare)) return bare;
  const isKorean = /^\s*(시나리오|조건|먼저|만일|만약|그러면)/m.test(bare);
  const [feature, scenario] = isKorean ? ['기능: 앱', '시나리오: 기본 흐름'] : ['Feature: App', 'Scenario: Main path'];
  return [feature, ...(hasScenarioHeading(bare) ? [] : [scenario]), bare].join('\n');
}

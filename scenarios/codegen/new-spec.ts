// `spec new`: run the feature, print what was done as a spec, and keep it only if it proves something.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { AgentCrash, UnusableAnswer } from '../../agents/agent.js';
import { hasRealAgent } from '../../config/agent-settings.js';
import { UserError } from '../../config/errors.js';
import { mask } from '../../config/secrets.js';
import { say } from '../../language/say.js';
import { writeAtomically } from '../../store/files.js';
import { ifPresent } from '../../store/records.js';
import { parseFeature, type Feature } from '../gherkin/feature.js';
import { readLearnedSteps, recordLearnedSteps, type LearnedStep } from '../learned.js';
import { loginFileOf, loginPlacesOf, readLogin } from '../logins.js';
import { slashed } from '../project/conventions.js';
import { realPathOf, sourcesOf } from '../project/project.js';
import { failuresOf, runSpec, withSpecHost, type SpecHost, type SpecOptions } from '../project/run-spec.js';
import { faultsOfStandards, inHouseStyle } from '../project/standards.js';
import { runScenarios } from '../run.js';
import { bindKnownSteps, bindSteps, commandsOf, unknownSteps, type Step } from '../steps/bind.js';
import { featureOfSteps } from './sentence.js';
import { blankTwinOf, specOf, type Draft } from './spec.js';
import { importsOf } from './steps-module.js';
import { writeSteps, type Written } from './write-steps.js';

const MOST_ATTEMPTS = 3;
const LONGEST_SENTENCE = 2000;

export interface NewSpec {
  file: string;
  /** Empty if the spec was written. */
  faults: string[];
  /** The phrases that the agent wrote for it. */
  learned: string[];
  /** The Gherkin that a sentence became. */
  feature?: string;
}

/** `wish` is a feature or a sentence. Nothing is written unless the spec passes on the target, and fails on a blank page. */
export async function newSpec(
  wish: Feature | string,
  path: string,
  options: SpecOptions & { force?: boolean },
): Promise<NewSpec> {
  const { workspace, onProgress } = options;
  const file = realPathOf(path);
  if (!/\.[cm]?ts$/.test(file))
    throw new UserError(`${path} is not a TypeScript file.`, 'Name it as tests/cart.spec.ts.');
  if (existsSync(file) && !options.force)
    throw new UserError(`${path} exists already.`, 'Name another file with --out, or replace it with --force.');
  const before = ifPresent(() => readFileSync(file, 'latin1'));
  const known = readLearnedSteps(workspace);
  const start = typeof wish === 'string' ? readSentence(wish) : wish;
  const isKnown = typeof start !== 'string' && unknownSteps(bindKnownSteps([start], known)).length === 0;
  if (!isKnown && !hasRealAgent(workspace.settings, 'write-steps')) {
    if (typeof start !== 'string') bindSteps([start], known);
    throw new UserError(
      'A sentence that is not made of built-in steps needs an agent.',
      'Set "agent" in the settings, or write a .feature file.',
    );
  }

  return withSpecHost(file, options, async (host, agent) => {
    let faults: string[] = [];
    for (let attempt = 1; attempt <= (isKnown ? 1 : MOST_ATTEMPTS); attempt++) {
      let written: Written = { feature: start as Feature, steps: [] };
      try {
        if (!isKnown) onProgress?.('The agent looks at the app');
        if (!isKnown) written = await writeSteps(start, known, faults.join('\n'), agent, host);
      } catch (error) {
        if (!(error instanceof UnusableAnswer || error instanceof AgentCrash)) throw error;
        return { file: path, faults: [...faults, error.message], learned: [] };
      }
      const tried = await tryOut(written.feature, [...known, ...written.steps], file, host, options);
      const isStuck = tried.faults.join() === faults.join();
      faults = tried.faults;
      if (tried.text !== undefined && faults.length === 0) {
        if (ifPresent(() => readFileSync(file, 'latin1')) !== before)
          throw new UserError(
            `${path} was changed while the spec was being made.`,
            'Nothing was written. Run it again.',
          );
        writeAtomically(file, tried.text);
        recordLearnedSteps(workspace, written.steps);
        const feature = typeof wish === 'string' ? written.feature.source : undefined;
        return { file: path, faults, learned: written.steps.map(({ phrase }) => phrase), feature };
      }
      if (isStuck) break;
    }
    return { file: path, faults, learned: [] };
  });
}

/** Where a spec goes if no file is named. */
export function usualPathOf(wish: Feature | string): string {
  const name = typeof wish === 'string' ? wish : basename(wish.file).replace(/\.feature$/i, '');
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? ['new'];
  return join(existsSync('e2e') ? 'e2e' : 'tests', `${words.join('-').slice(0, 48).replace(/-$/, '')}.spec.ts`);
}

function readSentence(sentence: string): Feature | string {
  if (!sentence.trim() || sentence.length > LONGEST_SENTENCE)
    throw new UserError(
      `A sentence has 1 to ${LONGEST_SENTENCE} characters.`,
      'Say what the test should show, or name a .feature file.',
    );
  const feature = featureOfSteps(sentence);
  return feature ? parseFeature(feature, 'sentence.feature') : sentence;
}

async function tryOut(
  written: Feature,
  steps: LearnedStep[],
  file: string,
  host: SpecHost,
  options: SpecOptions,
): Promise<{ text?: string; faults: string[] }> {
  const { workspace, project, site, stop } = host;
  const { target, reportDir, onProgress } = options;
  onProgress?.('Running the feature');
  const run = await runScenarios([written], {
    workspace,
    target,
    reportDir,
    stop,
    withoutAgent: true,
    recording: { learned: steps },
  });
  if (run.verdict === 'fail')
    return {
      faults: run.findings.map(
        ({ message }) =>
          `The scenario does not pass as it is written. ${message.replace(say.steps.noNewHeal.en, 'A plain spec cannot heal')}`,
      ),
    };

  const [feature] = bindSteps([written], steps) as [Feature<Step>];
  const learned = steps.filter(({ phrase }) =>
    commandsOf([feature]).some((command) => command.do === 'learned' && command.phrase === phrase),
  );
  const { logins, states } = loginsFor(feature, host);
  const draft: Draft = {
    ...site,
    feature,
    results: run.scenarios,
    learned,
    logins,
    imports: importsOf(learned, file, workspace.root, project),
  };
  const text = await inHouseStyle(file, specOf(draft), project);
  if (mask(text, workspace.secrets) !== text)
    return { faults: ['The spec would hold a secret. Use the step that fills a field with a variable.'] };
  const withText = (content: string) => new Map([...sourcesOf(file, project, content), ...states]);

  onProgress?.('Trying its assertions on a blank page');
  const blank = await runSpec(file, withText(blankTwinOf(draft)), join(reportDir, 'blank'), host);
  const empty = blank.tests.filter(({ assertions }) => assertions.every(({ passed }) => passed));
  const faults = empty.map(
    ({ titles }) =>
      `"${titles.at(-1)}" still passes on a blank page. Add a step that asserts something the user sees, such as: Then I see "Saved".`,
  );
  if (faults.length + blank.errors.length > 0) return { faults: [...blank.errors, ...faults] };

  onProgress?.('Running the spec');
  const real = await runSpec(file, withText(text), join(reportDir, 'spec'), host);
  return { text, faults: [...failuresOf(real), ...(await faultsOfStandards([file], withText(text), project))] };
}

/** A login that the spec saves itself goes where Playwright's own docs put one. */
function loginsFor(
  feature: Feature<Step>,
  { workspace, project, site }: SpecHost,
): { logins: Map<string, string>; states: [string, string][] } {
  const places = { ...loginPlacesOf(workspace), url: site.url };
  const uses = commandsOf([feature]).flatMap((command) =>
    command.do === 'save-login' || command.do === 'use-login' ? command : [],
  );
  const files = uses.map(({ text: name }) => {
    const kept = realPathOf(loginFileOf(name, places));
    const isOwn = uses.some((other) => other.do === 'save-login' && other.text === name);
    return { name, path: isOwn ? join(project.home, 'playwright/.auth', basename(kept)) : kept };
  });
  return {
    logins: new Map(files.map(({ name, path }) => [name, slashed(relative(project.home, path))])),
    states: files.map(({ name, path }) => [path, JSON.stringify(readLogin(name, places))]),
  };
}

// A login that is written as a Gherkin scenario, with the variables that it types.
import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../../config/errors.js';
import type { Secret } from '../../config/secrets.js';
import { WITHHELD_VARIABLE } from '../../config/variable-names.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import { joined, mapText } from '../../language/text.js';
import { loadFeatures } from '../gherkin/files.js';
import { bindSteps, type Step } from '../steps/bind.js';
import type { Command } from '../steps/command.js';
import type { LoginScript } from '../worker/plan.js';

const PASSWORD_FIELD = /pass(word|code|wd|phrase)|\b(pwd?|pin|secret|token|key)\b|비밀 ?번호|비번|암호|패스워드/i;
/** Who logs in is no secret, and the app's own pages say it. */
const ACCOUNT_VARIABLE = /(^|_)(USER|USERNAME|NAME|E?MAIL|LOGIN|ID)$/i;
/** A shorter one would be found in the plain words of a report. */
const SHORTEST_MASKED = 6;

export interface LoginFeature extends LoginScript {
  variables: Record<string, string>;
  passwords: Secret[];
}

/** Throws UserError for all that can be known without a browser. */
export function readLoginFeature(path: string, { env, paths }: Workspace): LoginFeature {
  const scenario = onlyScenarioIn(path);
  const variables: Record<string, string> = {};
  const secret = new Set<string>();
  const steps = scenario.steps.map((step): Step => {
    let { text } = step;
    const commands = step.commands.flatMap((command): Command[] => {
      if (command.do === 'save-login') return [];
      if (command.do === 'use-login') throw new UserError(say.logins.nestedLogin(path, step.line), say.logins.writeOne);
      // One that is written out is treated as a variable, so that no message and no generated test repeats it.
      if (command.do === 'fill' && command.text && PASSWORD_FIELD.test(command.name)) {
        const name = `LOGIN_PASSWORD${secret.size > 0 ? `_${secret.size + 1}` : ''}`;
        variables[name] = command.text;
        secret.add(name);
        text = text.replaceAll(`"${command.text}"`, `[${name}]`);
        return [{ ...command, do: 'fill-variable', text: name }];
      }
      if (command.do !== 'fill-variable') return [command];
      const value = WITHHELD_VARIABLE.test(command.text) ? undefined : env[command.text];
      if (typeof value !== 'string')
        throw new UserError(
          say.logins.unsetVariable(path, step.line, command.text),
          say.logins.addVariable(command.text, paths.env),
        );
      variables[command.text] = value;
      if (PASSWORD_FIELD.test(command.name) || !ACCOUNT_VARIABLE.test(command.text)) secret.add(command.text);
      return [command];
    });
    return { ...step, text, commands };
  });
  const passwords = [...secret]
    .flatMap((name) => formsOf(variables[name] ?? '').map((value) => ({ name, value })))
    .filter(({ value }) => value.length >= SHORTEST_MASKED);
  return { path, scenario: { ...scenario, steps }, variables, passwords };
}

function onlyScenarioIn(path: string) {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UserError(say.logins.featureMissing(path), joined([say.logins.nameFeature, say.logins.writeOne]));
  let scenarios;
  try {
    scenarios = bindSteps(loadFeatures([path], dirname(path))).flatMap((feature) => feature.scenarios);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The faulty line may be the one with the password.
    const message = mapText(error.text, (text) =>
      text.replace(/^.*$/gm, (line) => (PASSWORD_FIELD.test(line) ? line.replace(/(?<=".*".*)"[^"]*"/g, '"…"') : line)),
    );
    throw new UserError(
      say.logins.featureUnusable(path, message),
      joined([say.logins.writeOne, say.logins.useBuiltInSteps]),
    );
  }
  const [scenario] = scenarios;
  if (!scenario?.steps.length || scenarios.length > 1)
    throw new UserError(say.logins.notOneScenario(path, scenarios.length), say.logins.writeOne);
  return scenario;
}

/** As it is typed, and as a form puts it into an address. */
function formsOf(value: string): string[] {
  return [...new Set([value, new URLSearchParams({ '': value }).toString().slice(1)])];
}

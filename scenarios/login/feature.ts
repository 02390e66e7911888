// A login that is written as a Gherkin scenario, with the variables that it types.
import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../../config/errors.js';
import type { Secret } from '../../config/secrets.js';
import { WITHHELD_VARIABLE } from '../../config/variable-names.js';
import type { Workspace } from '../../config/workspace.js';
import { mapText } from '../../language/text.js';
import { loadFeatures } from '../gherkin/files.js';
import { bindSteps, type Step } from '../steps/bind.js';
import type { Command } from '../steps/command.js';
import type { LoginScript } from '../worker/plan.js';

const PASSWORD_FIELD = /pass(word|code|wd|phrase)|\b(pwd?|pin|secret|token|key)\b|비밀 ?번호|비번|암호|패스워드/i;
/** Who logs in is no secret, and the app's own pages say it. */
const ACCOUNT_VARIABLE = /(^|_)(USER|USERNAME|NAME|E?MAIL|LOGIN|ID)$/i;
/** A shorter one would be found in the plain words of a report. */
const SHORTEST_MASKED = 6;
const WRITE_ONE = {
  en: 'Write one scenario that fills in the login form, submits it, and checks what follows.',
  ko: '로그인 폼을 채워 제출하고 그 결과를 확인하는 시나리오를 하나 쓰세요.',
};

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
      if (command.do === 'use-login')
        throw new UserError(
          {
            en: `${path}:${step.line}: a login cannot begin with another.`,
            ko: `${path}:${step.line}: 로그인 시나리오는 다른 로그인으로 시작할 수 없습니다.`,
          },
          WRITE_ONE,
        );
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
          {
            en: `${path}:${step.line}: the login needs the variable ${command.text}, which is not set.`,
            ko: `${path}:${step.line}: 로그인에 필요한 환경 변수(${command.text})가 없습니다.`,
          },
          {
            en: `Add the line ${command.text}=... to ${paths.env}, or set it in the environment.`,
            ko: `${paths.env} 파일에 ${command.text}=... 줄을 넣거나 환경 변수로 설정하세요.`,
          },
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
    throw new UserError(
      {
        en: `The login ${path} does not exist, or is not a file.`,
        ko: `로그인 시나리오(${path})가 없거나 파일이 아닙니다.`,
      },
      { en: `Name a .feature file. ${WRITE_ONE.en}`, ko: `.feature 파일을 지정하세요. ${WRITE_ONE.ko}` },
    );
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
      {
        en: `The login ${path} cannot be used. ${message.en}`,
        ko: `로그인 파일(${path})을 쓸 수 없습니다. ${message.ko}`,
      },
      {
        en: `${WRITE_ONE.en} "cyclegate scenarios steps" lists the built-in steps, which are all that a login may use.`,
        ko: `${WRITE_ONE.ko} 로그인에는 "cyclegate scenarios steps"에 나오는 기본 제공 단계만 쓸 수 있습니다.`,
      },
    );
  }
  const [scenario] = scenarios;
  if (!scenario?.steps.length || scenarios.length > 1)
    throw new UserError(
      {
        en: `The login ${path} has ${scenarios.length > 1 ? `${scenarios.length} scenarios` : 'no steps'}.`,
        ko: `로그인 파일(${path})에 ${scenarios.length > 1 ? `시나리오가 ${scenarios.length}개 있습니다` : '단계가 없습니다'}.`,
      },
      WRITE_ONE,
    );
  return scenario;
}

/** As it is typed, and as a form puts it into an address. */
function formsOf(value: string): string[] {
  return [...new Set([value, new URLSearchParams({ '': value }).toString().slice(1)])];
}

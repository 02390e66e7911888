// The login that a target's settings name, ready for the gate.
import type { AgentKeys } from '../../agents/agent.js';
import type { Workspace } from '../../config/workspace.js';
import { textOf, UserError } from '../../config/errors.js';
import { mask, maskAll } from '../../config/secrets.js';
import { literal } from '../../gate/evidence/spec-file.js';
import { Login, type ScriptedLogin } from '../../gate/session/login.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { codeOf } from '../codegen/commands.js';
import { isCheck, needsPage } from '../steps/command.js';
import type { Notes, Plan } from '../worker/plan.js';
import { readLoginFeature, type LoginFeature } from './feature.js';
import { readStateFile } from './state-file.js';

/** The workspace as one target has it: with that target's `settings.gate`, and its login. */
export interface TargetWorkspace extends Workspace<AgentKeys | 'scenarios'> {
  login?: Login;
}

/** Undefined if the settings name none. Throws UserError for a file that cannot be used. */
export function readLoginOf(workspace: Workspace<'gate' | 'scenarios'>): Login | undefined {
  const { login, storageState } = workspace.settings.gate;
  if (login && storageState) throw new UserError(say.logins.bothGiven, say.logins.giveOne);
  if (storageState) return new Login(readStateFile(storageState, workspace));
  return login ? new Login(scripted(readLoginFeature(login, workspace), workspace)) : undefined;
}

/** It is played in the gate's own browser. A run of Playwright Test would cost seconds each time. */
function scripted(feature: LoginFeature, { settings }: Workspace<'scenarios'>): ScriptedLogin {
  const { path, passwords, variables } = feature;
  let code: string[] | undefined;
  return {
    ...{ kind: 'scenario', path, passwords },
    async play(page, { url, scope }) {
      const { playLogin } = await import('../worker/login.js');
      const plan = { url, scope, timeoutMs: settings.scenarios.timeoutSeconds * 1000, variables, records: !code };
      const locators = await playLogin(feature, plan, page).catch((error: Error) => {
        throw loginFailure(maskAll(textOf(error), passwords));
      });
      return (code ??= codeFor(feature, locators, plan));
    },
  };
}

export function loginFailure(message: Text): UserError {
  return new UserError(message, say.logins.checkAccount);
}

function codeFor({ scenario, passwords }: LoginFeature, locators: Notes['locators'], app: Pick<Plan, 'url' | 'scope'>) {
  const around = { ...app, logins: new Map<string, string>() };
  const first = scenario.steps.flatMap(({ commands }) => commands).find((one) => one.do === 'open' || needsPage(one));
  const lines = scenario.steps.flatMap(({ commands }, at) =>
    commands.flatMap((command, index) => {
      const recorded = locators[at]?.[index] ?? undefined;
      // The test has its own screen, and its own answer to dialogs.
      if (/^(learned|viewport|answer-dialog)$/.test(command.do) || recorded?.type === 'alert') return [];
      const own = command.do === 'learned' ? [] : codeOf(command, recorded, around);
      return isCheck(command) ? own.filter((line) => mask(line, passwords) === line) : own;
    }),
  );
  return [
    ...(first?.do === 'open' ? [] : codeOf({ do: 'open', text: '/' }, undefined, around)),
    ...lines,
    `await expect(page.locator(${literal('input[type=password]:visible')})).toHaveCount(0);`,
  ];
}

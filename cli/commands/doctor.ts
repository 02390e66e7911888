import { textOf, UserError } from '../../config/errors.js';
import { maskAll } from '../../config/secrets.js';
import type { Settings } from '../../config/settings.js';
import { oneLine } from '../../config/text.js';
import { salvageWorkspace, type WholeWorkspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import { killRunProcesses, makeScratch, removeScratch, scratchEnv } from '../../store/scratch.js';
import { COULD_NOT, FAIL, outputOf, padToColumns, paint, PASS, printJson, type Output } from '../output.js';
import type { CommonOptions } from '../command.js';
import { onlyInShell, schedulerEnv } from '../../doctor/bare.js';
import { ok, warning, type Check, type Diagnosis } from '../../doctor/check.js';
import { agent, prompts } from '../../doctor/agents.js';
import { deviceChecks } from '../../doctor/devices.js';
import { browser, git, node } from '../../doctor/machine.js';
import { targetChecks } from '../../doctor/targets.js';
import { bot, chat, sendTest, topic } from '../../doctor/telegram.js';
import { heartbeat, memory, remote, schedule, site } from '../../doctor/workspace.js';
import { inLanguage, withTranslations } from '../../language/translations.js';

const MARKS = { ok: paint('green', '✓'), warning: paint('yellow', '!'), error: paint('red', '✗') };

export default async function doctor(options: CommonOptions & { sendTest?: boolean }): Promise<number> {
  const { workspace: inShell, fault } = salvageWorkspace(options.workspace);
  const bare = schedulerEnv(inShell);
  const { workspace: scheduled } = salvageWorkspace(options.workspace, bare);
  const unseen = onlyInShell(inShell, scheduled);
  // They get one warning, and the checks then use them, so that any other fault shows as well.
  for (const name of unseen) scheduled.env[name] = inShell.env[name] ?? '';

  const statuses: Diagnosis['status'][] = [];
  async function report(checks: Record<string, Check<keyof Settings>>, workspace: WholeWorkspace): Promise<void> {
    for (const [check, run] of Object.entries(checks)) {
      const diagnosis = await diagnose(run, workspace);
      if (diagnosis) print(check, maskAll(diagnosis, inShell.secrets), outputOf(options, inShell));
      if (diagnosis) statuses.push(diagnosis.status);
    }
  }
  const settings: Check = () => {
    if (fault) throw fault;
    return unseen.length > 0
      ? warning(say.cycle.shellOnlyVariables(unseen.join(', ')), say.cycle.putThemInEnv)
      : ok(inShell.root);
  };

  // The scheduler's own tools need this shell's session, so they are asked before it is dropped.
  await report({ settings, schedule }, inShell);
  const [scratch, since] = [makeScratch(inShell), new Date()];
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, bare, scratchEnv(scratch));
  await report(
    {
      node,
      git,
      browser,
      ...targetChecks(scheduled),
      ...deviceChecks(scheduled),
      agent,
      prompts,
      bot,
      chat,
      topic,
      ...(options.sendTest && { message: sendTest }),
      heartbeat,
      site,
      remote,
      memory,
    },
    scheduled,
  );
  await killRunProcesses(scratch, since);
  removeScratch(scratch);
  return fault ? COULD_NOT : statuses.includes('error') ? FAIL : PASS;
}

async function diagnose(check: Check<keyof Settings>, workspace: WholeWorkspace): Promise<Diagnosis | undefined> {
  try {
    return await check(workspace);
  } catch (error) {
    return {
      status: 'error',
      detail: textOf(error),
      remedy: error instanceof UserError ? error.remedyText : say.cycle.mendAndRunDoctor,
    };
  }
}

function print(check: string, { status, ...said }: Diagnosis, { json, language }: Output): void {
  const { detail, remedy } = inLanguage(withTranslations(said), language);
  if (json) return printJson({ check, status, detail, remedy });
  // One of several has its number behind its kind, as in "target 2".
  const name = check.replace(/\w+/, (kind) => say.doctor.checks[kind as keyof typeof say.doctor.checks][language]);
  console.log(`${MARKS[status]} ${padToColumns(name, 10)} ${oneLine(detail)}`);
  if (remedy) console.log(`${' '.repeat(13)}${remedy}`);
}

import { Command, CommanderError } from 'commander';
import { messageOf, UserError } from '../config/errors.js';
import { packageVersion } from '../config/package-version.js';
import { say } from '../language/say.js';
import { AGENT_COMMANDS } from './agent-commands.js';
import { CHECK_COMMANDS, GROUPS } from './check-commands.js';
import type { CommonOptions } from './command.js';
import { CYCLE_COMMANDS } from './cycle-commands.js';
import { DASHBOARD_COMMANDS } from './dashboard-commands.js';
import { COULD_NOT, outputOf, printError } from './output.js';

const COMMANDS = [...CYCLE_COMMANDS, ...CHECK_COMMANDS, ...DASHBOARD_COMMANDS, ...AGENT_COMMANDS];

const ENDINGS = `
Exit codes of run:  0 published, passed or skipped   1 aborted   2 bad usage or settings   3 paused   4 crashed
Of the checks:      0 pass   1 fail   2 could not check`;

/** Returns the exit code. With a `setupFault`, this is an old build, which may only report that. */
export async function main(argv: string[], setupFault?: Error): Promise<number> {
  // A reader that has gone, as in "| head", must not end a run.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  let exitCode = 0;
  const program = new Command('cyclegate')
    .description('Has an agent build one small web app a day, publishes it only if it works, and reports every ending.')
    .version(packageVersion())
    .option('--workspace <dir>', 'the folder with the settings, the site and the logs (default: this one)')
    .option('--json', 'print only JSON on stdout, one object a line')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', `${examples(COMMANDS.flatMap((spec) => spec.examples.slice(0, 1)))}\n${ENDINGS}`)
    .exitOverride();

  for (const spec of COMMANDS) {
    const command = declare(program, spec.usage)
      .description(spec.summary)
      .addHelpText('after', examples(spec.examples));
    for (const [flags, description] of Object.entries(spec.options ?? {})) command.option(flags, description);
    command.action(async () => {
      if (setupFault)
        return void (exitCode =
          spec.usage === 'run' ? await failRun(command.optsWithGlobals(), setupFault) : COULD_NOT);
      const { default: handle } = await spec.load();
      exitCode = await handle(command.optsWithGlobals<never>(), command.args);
    });
  }

  try {
    await program.parseAsync(argv, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : badUsage(error, program, argv);
    // Only a run that failed to load gets here, and its exit code is the launcher's to explain.
    if (program.args[0] === 'run') throw error;
    const options = program.opts<CommonOptions>();
    const { salvageWorkspace } = await import('../config/workspace.js');
    printError(error, outputOf(options, salvageWorkspace(options.workspace).workspace).language);
    return COULD_NOT;
  }
}

/** A usage such as "spec fix [file...]" declares "fix" under "spec". */
function declare(program: Command, usage: string): Command {
  const [group = '', ...rest] = usage.split(' ');
  const summary = GROUPS[group];
  if (!summary) return program.command(usage);
  const parent =
    program.commands.find((command) => command.name() === group) ?? program.command(group).description(summary);
  return parent.command(rest.join(' '));
}

/** Commander has said what is wrong. For a run that is not enough, since nobody may be watching the terminal. */
async function badUsage(error: CommanderError, program: Command, argv: string[]): Promise<number> {
  if (!argv.includes('run') || (program.args[0] ?? 'run') !== 'run') return COULD_NOT;
  const fault = new UserError(say.terminal.badUsage(messageOf(error).replace(/^error: /, '')), say.terminal.seeHelp);
  return failRun({ ...program.opts<CommonOptions>(), dryRun: argv.includes('--dry-run') }, fault);
}

async function failRun(
  { workspace, json, dryRun }: CommonOptions & { dryRun?: boolean },
  fault: Error,
): Promise<number> {
  const { runAndReport } = await import('./commands/run.js');
  return runAndReport({ workspace, json, dryRun }, fault);
}

function examples(lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  cyclegate ${line}`).join('\n')}`;
}

import { withAgent } from '../../agents/index.js';
import { UserError } from '../../config/errors.js';
import { oneLine } from '../../config/text.js';
import { merge } from '../../config/target-settings.js';
import { openWorkspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Emit } from '../../store/events.js';
import { describeAmount, usageOf, type AgentCall } from '../../store/usage.js';
import { requireModel, walkThrough } from '../../walkthrough/index.js';
import type { Lead, Round } from '../../walkthrough/lead.js';
import { countsOf } from '../../walkthrough/markdown.js';
import { COULD_NOT, FAIL, paint, PASS, printError, printJson } from '../output.js';
import { whenAskedToStop } from '../signals.js';
import { flagsOf, type QaOptions } from '../qa/options.js';
import { statusLine } from '../qa/status-line.js';
import { numberOf, reportDirOf } from '../scenarios/options.js';

interface Options extends QaOptions {
  goal?: string;
  persona?: string;
  rounds?: string;
  target?: string;
}

const MOST_ROUNDS = 50;
const LONGEST_TEXT = 4000;
const COLOURS = { confirmed: 'red', unverified: 'yellow', 'not-reproduced': 'dim' } as const;

export default async function walkthrough(options: Options, [folder = '']: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const [goal, persona] = [textOf('--goal', options.goal), textOf('--persona', options.persona)];
  if (!goal) throw new UserError('There is no --goal.', 'Say what the user wants, as --goal "export my notes".');
  const given = {
    ...{ folder, goal, persona, basePath: options.basePath },
    target: textOf('--target', options.target),
    rounds: numberOf('--rounds', options.rounds, 1, MOST_ROUNDS),
    gate: merge(workspace.settings.gate, flagsOf(options)),
    reportDir: reportDirOf(options, workspace, 'walkthrough'),
  };
  requireModel(workspace);

  const [status, stop, calls] = [statusLine(1, 'en'), whenAskedToStop(), [] as AgentCall[]];
  const onProgress = (text: Text): void => status.doing('walkthrough', text.en);
  const onWarning = (text: Text): void => console.error(text.en);
  const emit: Emit = (event) => event.type === 'usage' && calls.push(event.call);
  function onRound(round: Round): void {
    status.clear();
    for (const line of linesOfRound(round)) (options.json ? console.error : console.log)(line);
  }
  const { leads, rounds, gaveUp, stopped, report } = await withAgent({ workspace, emit, stop }, (agent, scratch) =>
    walkThrough({ ...given, agent, scratch, stop, onProgress, onRound, onWarning }),
  ).finally(status.clear);

  const [{ dropped, merged, summary }, usage] = [countsOf({ rounds, leads }), usageOf(calls)];
  if (stopped) printError(`The walkthrough ended after round ${rounds.length}. ${oneLine(stopped.en)}`);
  if (options.json) {
    printJson({ leads, dropped, merged, rounds: rounds.length, stopped: stopped?.en, usage, report });
  } else {
    if (gaveUp !== undefined) console.log(`The persona stopped. ${gaveUp}\n`);
    for (const line of [...leads.flatMap(linesOfLead), summary]) console.log(line);
    if (usage) console.log(paint('dim', say.terminal.used(describeAmount(usage)).en));
    console.log(paint('dim', say.cycle.report(report).en));
  }
  return stopped ? COULD_NOT : leads.some((lead) => lead.status === 'confirmed') ? FAIL : PASS;
}

function textOf(flag: string, text = ''): string | undefined {
  if (text.length <= LONGEST_TEXT) return text.trim() || undefined;
  throw new UserError(`${flag} is longer than ${LONGEST_TEXT} characters.`, 'Shorten it.');
}

function linesOfRound({ round, pushedBack, action, sees, leads, dropped }: Round): string[] {
  return [
    `Round ${round}`,
    ...(pushedBack === undefined ? [] : [`  persona  wanted to give up, and was pushed back. ${pushedBack}`]),
    `  persona  ${action}`,
    `  app      ${sees}`,
    ...leads.map(({ what, file, line }) => `  lead     ${oneLine(file)}:${line}  ${what}`),
    ...dropped.map(({ file, why }) => `  dropped  ${file}  ${why}`),
    '',
  ];
}

function linesOfLead({ what, file, line, status, reason, steps = [], spec }: Lead): string[] {
  const details = [...steps.map((step, index) => `${index + 1}. ${step}`), ...(spec ? [`Spec: ${spec}`] : [])];
  return [
    `${paint(COLOURS[status], status)}  ${oneLine(file)}:${line}  ${what}`,
    `  ${oneLine(reason)}`,
    ...details.map((detail) => paint('dim', `  ${oneLine(detail)}`)),
    '',
  ];
}

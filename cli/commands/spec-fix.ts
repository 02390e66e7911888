import { join } from 'node:path';
import { UserError } from '../../config/errors.js';
import { oneLine } from '../../config/text.js';
import { openWorkspace } from '../../config/workspace.js';
import { changedSpecs } from '../../scenarios/fix/changed.js';
import { fixSpec, type FixOutcome, type FixResult } from '../../scenarios/fix/loop.js';
import { COULD_NOT, FAIL, paint, PASS, printError, printJson } from '../output.js';
import { specOptionsOf, type TargetOptions } from '../scenarios/options.js';
import { printIndented } from '../scenarios/print.js';

interface Options extends TargetOptions {
  changed?: boolean;
  base?: string;
}

const ENDINGS: Record<FixOutcome, string> = {
  passing: 'It passes already, so nothing was changed.',
  fixed: 'It passes now, and the guard accepts the change.',
  'app-fault': 'The fault is in the app or its surroundings, not in the test.',
  refused: "The assertion guard refused the agent's edit. If the spec cannot pass without it, the app is at fault.",
  'no-progress': 'The agent made no progress.',
  'still-failing': 'It still fails after three attempts.',
  'no-agent': 'It fails, and a fix needs an agent: set "agent" in the settings.',
  'agent-failed': 'The agent failed.',
};

export default async function specFix(options: Options, named: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const wantsChanged = options.changed ?? options.base !== undefined;
  if (wantsChanged === named.length > 0)
    throw new UserError('Name a spec, or give --changed, but not both.', 'See "cyclegate spec fix --help".');
  const common = specOptionsOf(options, workspace);
  const files = wantsChanged ? await changedSpecs(options.base, workspace.root) : named;
  if (files.length === 0) console.error('git shows no changed Playwright spec.');

  let exitCode = PASS;
  for (const [index, file] of files.entries()) {
    const reportDir = files.length === 1 ? common.reportDir : join(common.reportDir, String(index + 1));
    try {
      exitCode = Math.max(exitCode, print(await fixSpec(file, { ...common, reportDir }), reportDir, options.json));
    } catch (error) {
      printError(common.stop.aborted ? new UserError('The fix was stopped.', `${file} is as it was.`) : error);
      exitCode = COULD_NOT;
    }
    if (common.stop.aborted) break;
  }
  return exitCode;
}

function print(result: FixResult, report: string, json = false): number {
  const { file, outcome, reasons, appErrors, diagnosis, assertions, changed } = result;
  const isGood = outcome === 'passing' || outcome === 'fixed';
  if (json) {
    printJson({ verdict: isGood ? 'pass' : 'fail', ...result, report });
    return isGood ? PASS : FAIL;
  }
  console.log(`${paint(isGood ? 'green' : 'red', outcome)}  ${oneLine(file)}`);
  printIndented([
    ENDINGS[outcome] + (isGood ? '' : ' The file is as it was.'),
    ...(diagnosis
      ? [`Cause: ${diagnosis.cause}`, ...(outcome === 'fixed' ? [] : [`Advice: ${diagnosis.action}`])]
      : []),
    ...reasons,
    ...appErrors.map((error) => `The app reported: ${error}`),
    ...changed.map((path) => `Wrote ${path}`),
  ]);
  const show = (heading: string, own: string[], others: string[], sign: string) => {
    console.log(`  ${heading}`);
    for (const line of own)
      console.log(others.includes(line) ? paint('dim', `      ${oneLine(line)}`) : `    ${sign} ${oneLine(line)}`);
  };
  if (assertions) show('Assertions before:', assertions.before, assertions.after, '-');
  if (assertions)
    show(
      outcome === 'fixed' ? 'Assertions after:' : 'Assertions after the last edit:',
      assertions.after,
      assertions.before,
      '+',
    );
  if (!isGood) console.log(paint('dim', `  Screenshots: ${report}`));
  return isGood ? PASS : FAIL;
}

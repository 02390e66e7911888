import { oneLine } from '../../config/text.js';
import { describeHeal } from '../../scenarios/heals.js';
import { PRINTING } from '../../scenarios/reports.js';
import { titleOf, type Outcome, type ScenarioEvent, type ScenarioResult } from '../../scenarios/results.js';
import { FAIL, paint, PASS, printJson } from '../output.js';

const MARKS = { passed: ['green', '✓'], failed: ['red', '✗'], skipped: ['dim', '-'] } as const;

/** Prints each scenario as it ends, unless one of Playwright's reporters does. With --json, all of it goes to stderr. */
export function scenarioListener(json: boolean | undefined, reporters: string[]): (event: ScenarioEvent) => void {
  const stream = json ? process.stderr : process.stdout;
  const isQuiet = reporters.some((name) => PRINTING.includes(name));
  return (event) => {
    if (event.type === 'output') stream.write(event.text);
    if (event.type === 'warning')
      console.error(`${paint('yellow', 'warning', process.stderr)} ${oneLine(event.text.en)}`);
    if (event.type === 'scenario' && (!isQuiet || event.result.heals.length > 0))
      stream.write(`${linesOf(event.result, stream).join('\n')}\n`);
  };
}

/** Returns the exit code. */
export function printOutcome(outcome: Outcome, report: string, json = false): number {
  const { passed, failed, skipped, heals, leftOut } = outcome.coverage;
  if (json) {
    printJson({ ...outcome, report });
  } else {
    const counts = [
      `${passed} passed`,
      failed && `${failed} failed`,
      skipped && `${skipped} not run`,
      leftOut && `${leftOut} left out by a tag for another platform`,
      heals && `${heals} ${heals === 1 ? 'heal' : 'heals'}`,
    ];
    console.log(
      `\n${outcome.verdict === 'pass' ? paint('green', 'pass') : paint('red', 'fail')}  ${counts.filter(Boolean).join(', ')}`,
    );
    console.log(paint('dim', `  Report: ${report}`));
  }
  return outcome.verdict === 'pass' ? PASS : FAIL;
}

function linesOf(result: ScenarioResult, stream: NodeJS.WriteStream): string[] {
  const { status, file, line, ms, heals, failure } = result;
  const [colour, mark] = MARKS[status];
  const dim = (text: string) => paint('dim', oneLine(text), stream);
  const fate = (isNew: boolean) =>
    !isNew ? 'as remembered' : status === 'passed' ? 'new' : 'not remembered, since the scenario failed';
  return [
    `${paint(colour, mark, stream)} ${oneLine(titleOf(result))}  ${dim(`${file}:${line} (${(ms / 1000).toFixed(1)} s)`)}`,
    ...heals.map(
      (heal) =>
        `    ${paint('yellow', 'heal', stream)} line ${heal.line}: ${oneLine(describeHeal(heal).en)} ${dim(`[${fate(heal.isNew)}]`)}`,
    ),
    ...(result.shortfalls ?? []).map(({ message }) => `    ${paint('yellow', 'not-checked', stream)} ${message}`),
    ...(failure
      ? [`    line ${failure.line}: ${oneLine(failure.steps.at(-1) ?? '')}`, `    ${oneLine(failure.message)}`]
      : []),
    ...(failure?.screenshot ? [`    ${dim(failure.screenshot)}`] : []),
  ];
}

/** Keeps the lines of a log and their indents, and nothing that could steer the terminal. */
export function printIndented(texts: string[]): void {
  for (const line of texts.flatMap((text) => text.split('\n')))
    if (line.trim()) console.log(`  ${/^ */.exec(line)?.[0]}${oneLine(line)}`);
}

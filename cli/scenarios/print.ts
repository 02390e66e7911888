import { oneLine } from '../../config/text.js';
import { CATALOGS, type Language } from '../../language/languages.js';
import { inLanguage } from '../../language/translations.js';
import { describeHeal } from '../../scenarios/heals.js';
import { PRINTING } from '../../scenarios/reports.js';
import { titleOf, type Outcome, type ScenarioEvent, type ScenarioResult } from '../../scenarios/results.js';
import { FAIL, paint, PASS, printJson, type Output } from '../output.js';

const MARKS = { passed: ['green', '✓'], failed: ['red', '✗'], skipped: ['dim', '-'] } as const;

/** Prints each scenario as it ends, unless one of Playwright's reporters does. With --json, all of it goes to stderr. */
export function scenarioListener({ json, language }: Output, reporters: string[]): (event: ScenarioEvent) => void {
  const stream = json ? process.stderr : process.stdout;
  const isQuiet = reporters.some((name) => PRINTING.includes(name));
  return (event) => {
    if (event.type === 'output') stream.write(event.text);
    if (event.type === 'warning')
      console.error(`${paint('yellow', 'warning', process.stderr)} ${oneLine(event.text[language])}`);
    if (event.type === 'scenario' && (!isQuiet || event.result.heals.length > 0))
      stream.write(`${linesOf(inLanguage(event.result, language), language, stream).join('\n')}\n`);
  };
}

/** Returns the exit code. */
export function printOutcome(outcome: Outcome, report: string, { json, language }: Output): number {
  const { cycle, terminal } = CATALOGS[language];
  if (json) {
    printJson({ ...outcome, report });
  } else {
    const counts = (['passed', 'failed', 'skipped', 'leftOut', 'heals'] as const).flatMap((kind) => {
      const count = outcome.coverage[kind] ?? 0;
      return count > 0 || kind === 'passed' ? terminal.counts[kind](count) : [];
    });
    console.log(
      `\n${outcome.verdict === 'pass' ? paint('green', 'pass') : paint('red', 'fail')}  ${counts.join(', ')}`,
    );
    console.log(paint('dim', `  ${cycle.report(report)}`));
  }
  return outcome.verdict === 'pass' ? PASS : FAIL;
}

function linesOf(result: ScenarioResult, language: Language, stream: NodeJS.WriteStream): string[] {
  const words = CATALOGS[language].terminal;
  const { status, file, line, ms, heals, failure } = result;
  const [colour, mark] = MARKS[status];
  const dim = (text: string) => paint('dim', oneLine(text), stream);
  const fate = (isNew: boolean) => words.heals[!isNew ? 'remembered' : status === 'passed' ? 'new' : 'dropped'];
  return [
    `${paint(colour, mark, stream)} ${oneLine(titleOf(result))}  ${dim(`${file}:${line} (${(ms / 1000).toFixed(1)} s)`)}`,
    ...heals.map(
      (heal) =>
        `    ${paint('yellow', 'heal', stream)} ${words.line(heal.line)}: ${oneLine(describeHeal(heal)[language])} ${dim(`[${fate(heal.isNew)}]`)}`,
    ),
    ...(result.shortfalls ?? []).map(({ message }) => `    ${paint('yellow', 'not-checked', stream)} ${message}`),
    ...(failure
      ? [`    ${words.line(failure.line)}: ${oneLine(failure.steps.at(-1) ?? '')}`, `    ${oneLine(failure.message)}`]
      : []),
    ...(failure?.screenshot ? [`    ${dim(failure.screenshot)}`] : []),
  ];
}

/** Keeps the lines of a log and their indents, and nothing that could steer the terminal. */
export function printIndented(texts: string[]): void {
  for (const line of texts.flatMap((text) => text.split('\n')))
    if (line.trim()) console.log(`  ${/^ */.exec(line)?.[0]}${oneLine(line)}`);
}

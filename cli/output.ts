import { textOf, UserError } from '../config/errors.js';
import { oneLine } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import type { Language } from '../language/languages.js';
import { inLanguage } from '../language/translations.js';
import type { Outcome, RunFinding } from '../store/run-record.js';

/** Exit codes of the checking commands. The worst of several targets is the largest. */
export const PASS = 0;
export const FAIL = 1;
export const COULD_NOT = 2;

/** How a command answers. */
export interface Output {
  json: boolean;
  language: Language;
}

/** With --json a program is reading, so that is in English whatever the settings say. */
export function outputOf({ json = false }: { json?: boolean }, { settings }: Workspace<'language'>): Output {
  return { json, language: json ? 'en' : settings.language };
}

const COLOURS = { red: 31, green: 32, yellow: 33, dim: 2 };
type Colour = keyof typeof COLOURS;

export function paint(colour: Colour, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

export function paintOutcome(outcome: Outcome, label: string = outcome): string {
  const colours = {
    published: 'green',
    passed: 'green',
    skipped: 'dim',
    paused: 'yellow',
    aborted: 'red',
    crashed: 'red',
  } as const;
  return paint(colours[outcome], label);
}

/** A terminal gives two columns to each Korean, Chinese or Japanese character. */
export function columnsOf(text: string): number {
  return text.replace(/[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, '..').length;
}

export function padToColumns(text: string, columns: number): string {
  return text + ' '.repeat(Math.max(0, columns - columnsOf(text)));
}

/** The same in every language. */
export function printJson(value: object): void {
  console.log(JSON.stringify(inLanguage(value, 'en')));
}

export function printError(error: unknown, language: Language = 'en'): void {
  console.error(`${paint('red', 'error', process.stderr)} ${textOf(error)[language]}`);
  if (error instanceof UserError) console.error(`      ${error.remedyText[language]}`);
}

/** Text from a page goes through oneLine, so that it cannot steer the terminal. */
export function printFindings(findings: readonly RunFinding[], print = console.log): void {
  for (const { severity, rule, message, file, line, target, steps, remedy, baseline } of findings) {
    const place = [target, file && (line ? `${file}:${line}` : file)].flatMap((part) =>
      part ? `${oneLine(part)}  ` : [],
    );
    const label = paint(severity === 'error' ? 'red' : 'yellow', (baseline ?? severity).padEnd(7));
    print(`  ${label} ${rule}  ${place.join('')}${oneLine(message)}`);
    if (severity === 'error')
      steps.forEach((step, index) => print(paint('dim', `          ${index + 1}. ${oneLine(step)}`)));
    if (remedy) print(`          ${oneLine(remedy)}`);
  }
}

export interface Checked {
  target: string;
  verdict: 'pass' | 'fail';
  findings: RunFinding[];
}

/** Prints one target's result, and returns its exit code. */
export function printVerdict(result: Checked, { json, language }: Output): number {
  if (json) {
    printJson(result);
  } else {
    console.log(`${result.verdict === 'pass' ? paint('green', 'pass') : paint('red', 'fail')}  ${result.target}`);
    printFindings(inLanguage(result.findings, language));
  }
  return result.verdict === 'pass' ? PASS : FAIL;
}

// Writes parsed scenarios as Gherkin again, and reads back the ones that it had to comment out.
import { cut, oneLine } from '../../config/text.js';
import type { Words } from '../../language/text.js';
import type { Feature, Scenario, WrittenStep } from './feature.js';

const LONGEST_NAME = 160;
const NOT_CHECKED = /^\s*# Not checked: (.+)/;
const COMMENTED_HEADING = /^\s*#\s*(?:Scenario|시나리오):(.*)/;

/** A scenario that is not run, and why. */
export interface LeftOut {
  name: string;
  line: number;
  fault: Words;
}

/** Tags, comments and descriptions are dropped. A scenario that has a fault is commented out, below that fault. */
export function printFeature(feature: Feature, faultOf: (scenario: Scenario) => string | undefined): string {
  const isKorean = /^\s*기능:/m.test(feature.source);
  const [opening, heading] = isKorean ? ['# language: ko\n기능:', '시나리오:'] : ['Feature:', 'Scenario:'];
  const blocks = feature.scenarios.map((scenario) => {
    const lines = [`${heading} ${titleOf(scenario)}`, ...scenario.steps.flatMap(linesOf).map(indent)];
    const fault = faultOf(scenario);
    const kept = fault ? [`Not checked: ${fault}`, ...lines].map((line) => `# ${line}`) : lines;
    return kept.map((line) => indent(withoutControls(line))).join('\n');
  });
  return `${[`${opening} ${titleOf(feature)}`, ...blocks].join('\n\n')}\n`;
}

/** A note counts only while the scenario below it is still a comment. */
export function commentedOut(source: string): LeftOut[] {
  const lines = source.split(/\r\n?|\n/);
  return lines.flatMap((text, index) => {
    const [fault, name] = [NOT_CHECKED.exec(text)?.[1], COMMENTED_HEADING.exec(lines[index + 1] ?? '')?.[1]];
    return fault && name !== undefined ? { name: name.trim(), line: index + 2, fault } : [];
  });
}

function linesOf({ keyword, text, table = [], docString }: WrittenStep): string[] {
  const cell = (value: string) => value.replace(/[\\|]/g, '\\$&').replaceAll('\n', '\\n');
  const rows = table.map((cells) => `| ${cells.map(cell).join(' | ')} |`);
  const quoted = docString === undefined ? [] : ['"""', ...docString.replaceAll('"""', '\\"\\"\\"').split('\n'), '"""'];
  return [`${keyword} ${text}`, ...[...rows, ...quoted].map(indent)];
}

const titleOf = ({ name }: { name: string }) => cut(oneLine(name), LONGEST_NAME);
const indent = (line: string) => `  ${line}`;
/** Unlike oneLine, it keeps runs of spaces, which a step may mean to type. */
const withoutControls = (line: string) => line.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, ' ');

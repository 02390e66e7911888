// Turns what Playwright Test says into the results of scenarios, and those into a verdict.
import { UserError } from '../config/errors.js';
import { cut, oneLine } from '../config/text.js';
import { notChecked, verdictOf, type Finding, type Verdict } from '../gate/findings.js';
import { say } from '../language/say.js';
import { joined, mapText, verbatim, type Text } from '../language/text.js';
import { textIn, withTranslations, type Translated } from '../language/translations.js';
import type { Fault } from './devices/wire.js';
import { describeHeal } from './heals.js';
import type { TestEnd, TestEvent, Where } from './playwright/events.js';
import { requireBrowser } from './playwright/launch.js';
import { DEVICE_FAULT, NOTES, type Notes } from './worker/plan.js';

interface Place {
  file: string;
  line: number;
}

export interface ScenarioResult extends Place, Where {
  name: string;
  /** `skipped`: it never ran to its end, after --bail or a login that failed. */
  status: TestEnd['status'];
  ms: number;
  heals: Notes['heals'];
  /** `steps` end with the one that failed. */
  failure?: Translated<{ message: string }> & { line: number; message: string; steps: string[]; screenshot?: string };
  shortfalls?: ({ message: string } & Translated<{ message: string }>)[];
  locators?: Notes['locators'];
  blocked?: Notes['blocked'];
  isUnbound?: Notes['isUnbound'];
}

export type ScenarioEvent =
  | { type: 'began'; total: number }
  | (Where & { type: 'step'; scenario: Place; text: string; line?: number; status: 'running' | 'passed' | 'failed' })
  | { type: 'scenario'; result: ScenarioResult }
  | { type: 'warning'; text: Text }
  /** What Playwright's own reporters print. */
  | { type: 'output'; text: string };

export interface Outcome {
  verdict: Verdict;
  /** An error for each scenario that failed, and a warning for each heal. */
  findings: (Finding & Where)[];
  /** `leftOut` counts those that a tag limits to another platform. */
  coverage: { scenarios: number; passed: number; failed: number; skipped: number; heals: number; leftOut?: number };
  scenarios: ScenarioResult[];
}

/** Listens to one run. */
export class Tally {
  private total = 0;
  private readonly results = new Map<string, ScenarioResult>();
  private readonly errors: string[] = [];

  constructor(private readonly emit: (event: ScenarioEvent) => void) {}

  readonly hear = (event: TestEvent): void => {
    if (event.type === 'began') this.emit({ type: 'began', total: (this.total = event.total) });
    if (event.type === 'error' && !/Testing stopped early/.test(event.message)) this.errors.push(event.message);
    if (event.type === 'step')
      this.emit({
        type: 'step',
        scenario: placeOf(event.annotations),
        text: event.title,
        line: event.line,
        status: event.status,
        ...whereOf(event),
      });
    if (event.type !== 'test') return;
    requireBrowser(event.test.error);
    requireDevice(event.test);
    const result = resultOf(event.test);
    // A scenario that saves a login runs in every shard. Its worst result counts.
    const key = `${result.file}:${result.line}:${result.group}`;
    if (this.results.has(key)) this.total--;
    if (this.results.get(key)?.status !== 'failed') this.results.set(key, result);
    this.emit({ type: 'scenario', result });
  };

  outcome(): Outcome {
    const scenarios = [...this.results.values()].sort(
      (a, b) => a.file.localeCompare(b.file) || a.line - b.line || (a.group ?? '').localeCompare(b.group ?? ''),
    );
    const [passed = 0, failed = 0] = ['passed', 'failed'].map(
      (one) => scenarios.filter(({ status }) => status === one).length,
    );
    // Fail closed: with no failure to explain it, a scenario that did not pass means that the run itself broke.
    if (failed === 0 && (this.errors.length > 0 || passed < this.total))
      throw new UserError(
        joined([say.scenarios.couldNotRun, this.errors[0] ? summaryOf(this.errors[0]) : say.scenarios.cutShort]),
        say.scenarios.runWithList,
      );
    const findings = [
      ...scenarios.flatMap(failureOf),
      ...scenarios.flatMap(healsOf),
      ...scenarios.flatMap(shortfallsOf),
    ];
    const heals = scenarios.reduce((sum, result) => sum + result.heals.length, 0);
    const coverage = { scenarios: this.total, passed, failed, skipped: this.total - passed - failed, heals };
    return { verdict: verdictOf(findings), findings, coverage, scenarios };
  }
}

/** No scenario can say anything about the app once its server has failed. */
function requireDevice({ annotations }: TestEnd): void {
  const json = annotations[DEVICE_FAULT]?.split('\n').at(-1);
  const fault = json && (JSON.parse(json) as Fault);
  if (fault) throw new UserError(fault.message, fault.remedy);
}

function whereOf({ device, group }: Where): Where {
  return group ? { device, group } : {};
}

/** A scenario's name, after that of its device. */
export function titleOf({ name, device, group }: Where & { name: string }): string {
  return group ? `[${device ?? group}] ${name}` : name;
}

function placeOf({ scenario = '' }: TestEnd['annotations']): Place {
  const [, file = '', line] = /^(.*):(\d+)$/s.exec(scenario) ?? [];
  return { file, line: Number(line) };
}

function resultOf(test: TestEnd): ScenarioResult {
  const { annotations, titles, status, ms, data, steps, error, screenshots } = test;
  const place = placeOf(annotations);
  const { heals = [], locators = [], complaint, shortfalls, ...doubts } = (data[NOTES] ?? {}) as Partial<Notes>;
  const failure = {
    line: steps.at(-1)?.line ?? place.line,
    ...withTranslations({ message: summaryOf(error ?? '', complaint) }),
    steps: steps.map(({ title }) => title),
    screenshot: screenshots.at(-1),
  };
  return {
    ...{ ...place, ...whereOf(test), name: titles.at(-1) ?? '', status, ms, heals, ...doubts },
    ...(status === 'failed' && { failure }),
    ...(shortfalls && { shortfalls: shortfalls.map((message) => withTranslations({ message })) }),
    ...(locators.length > 0 && { locators }),
  };
}

/** Without the call log and the excerpt, which Playwright's own reports have. */
function summaryOf(error: string, complaint?: Text): Text {
  if (error.startsWith('Test timeout')) return say.scenarios.pageSilent;
  const [first = ''] = error.split(/\n\s*(?:Call log:|>? *\d+ \|)/);
  const said = first.replace(/^\w*Error: /, '');
  // A message that was masked since must not come back in another language.
  const text = complaint && said.startsWith(complaint.en) ? { ...complaint, en: said } : verbatim(said);
  return mapText(text, (one) => cut(oneLine(one), 1000));
}

type Failure = NonNullable<ScenarioResult['failure']>;

export function describeFailure(failure: Failure): Text {
  return joined([failure.steps.at(-1) ?? say.scenarios.notStarted, textIn(failure, 'message')], ': ');
}

export function evidenceOf({ line, steps, screenshot }: Failure): Pick<Finding, 'line' | 'steps' | 'screenshot'> {
  return { line, steps, screenshot };
}

export function failureOf(result: ScenarioResult): Outcome['findings'] {
  const { file, failure } = result;
  if (!failure) return [];
  return [
    {
      rule: 'scenario',
      severity: 'error',
      ...withTranslations({ message: joined([titleOf(result), describeFailure(failure)], ': ') }),
      file,
      ...evidenceOf(failure),
      ...whereOf(result),
    },
  ];
}

export function healsOf(result: ScenarioResult): Outcome['findings'] {
  return result.heals.map((heal) => ({
    rule: 'heal',
    severity: 'warning',
    ...withTranslations({
      message: joined(
        [`${titleOf(result)}: ${heal.step}: `, describeHeal(heal), !heal.isNew && say.scenarios.asRemembered],
        '',
      ),
    }),
    steps: [],
    file: result.file,
    line: heal.line,
    ...whereOf(result),
  }));
}

function shortfallsOf(result: ScenarioResult): Outcome['findings'] {
  const { shortfalls = [], file, line } = result;
  return shortfalls.map((shortfall) => ({
    ...notChecked(joined([titleOf(result), textIn(shortfall, 'message')], ': ')),
    ...{ file, line },
    ...whereOf(result),
  }));
}

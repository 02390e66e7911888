// Runs one scenario through a driver. Inside a Playwright Test worker, each Gherkin step is a test.step.
import type { Location, TestInfo } from '@playwright/test';
import { TranslatedError } from '../../config/errors.js';
import { Dialogs } from '../driver/dialogs.js';
import { Interrupted, type Driver } from '../driver/driver.js';
import { ElementFault, Finder, type Choice, type Question } from '../finder/finder.js';
import type { Scenario } from '../gherkin/feature.js';
import { describeHeal } from '../heals.js';
import type { Step } from '../steps/bind.js';
import { aftermathOf, isCheck, needsPage, type Command } from '../steps/command.js';
import { MOST_SCROLLS, open, perform, type Tools } from './actions.js';
import { verify } from './checks.js';
import { ScenarioMemory } from './memory.js';
import { NEIGHBOURS, NOTES, type Notes, type Plan, type Recorded } from './plan.js';

/** Beyond a step's own waits, before the page counts as hung. */
const HUNG_MS = 35_000;
const SCROLL_MS = 5000;
const WHILE_ASKING_MS = 86_400_000;

type Verbs = readonly Command['do'][];
// prettier-ignore
const PRESSES: Verbs = ['click', 'double-click', 'long-press', 'swipe-on', 'press', 'press-in', 'check', 'uncheck', 'select', 'learned'];
const FRESH_STARTS: Verbs = ['open', 'reload', 'restart', 'deep-link'];

export async function play(
  scenario: Scenario<Step>,
  file: string,
  plan: Plan,
  makeDriver: (dialogs: Dialogs) => Driver | Promise<Driver>,
  info: Pick<TestInfo, 'setTimeout' | 'annotations' | 'attach'>,
  asStep: (title: string, run: () => Promise<void>, options: { location: Location }) => Promise<void>,
): Promise<void> {
  const began = performance.now();
  const allow = (ms: number) => info.setTimeout(Math.round(performance.now() - began + ms));
  const attach = (name: string, data: unknown) =>
    info.attach(name, { body: JSON.stringify(data), contentType: 'application/json' });
  const commands = scenario.steps.flatMap((step) => step.commands);
  const dialogs = new Dialogs();
  const driver = await makeDriver(dialogs);
  const notes: Notes = { heals: [], locators: [], ...(await driver.begin?.(commands)) };
  const memory = new ScenarioMemory(plan, driver);
  const recorder = plan.records ? driver.recorder : undefined;
  /** Something was pressed since the screen opened. */
  let hasActed = false;

  function finderFor({ text, line, isOutcome }: Step): Finder {
    const { askAt, timeoutMs, frozen } = plan;
    return new Finder({
      ...{ driver, hasActed, step: text, isOutcome, timeoutMs, frozen },
      ...memory.forStep(text),
      ask: askAt
        ? (question) => (allow(WHILE_ASKING_MS), ask(askAt, question).finally(() => allow(HUNG_MS)))
        : undefined,
      onHeal(heal, isNew) {
        notes.heals.push({ platform: memory.platform, ...heal, line, isNew });
        info.annotations.push({ type: 'heal', description: `${text}: ${describeHeal(heal).en}` });
      },
    });
  }

  /** Gives its locator, if the plan asks for them. */
  async function attempt(command: Command, step: Step): Promise<Recorded | undefined> {
    let recorded: Recorded | undefined;
    const finder = finderFor(step);
    const find: Tools['find'] = async (wanted, kind) => {
      const found = await finder.find(wanted, kind);
      if (recorder) recorded = { ...(await recorder.element(found, wanted)), after: recorded };
      return found;
    };
    await runCommand(command, commands, { plan, driver, dialogs, finder, find });
    hasActed = PRESSES.includes(command.do) || (hasActed && !FRESH_STARTS.includes(command.do));
    if (command.do === 'scroll-until') return recorder?.text({ do: 'see', text: command.text });
    if (command.do === 'see' && dialogs.haveSaid(command.text, true)) return { code: '', type: 'alert' };
    return command.do === 'see' || command.do === 'not-see' ? recorder?.text(command) : recorded;
  }

  async function runStep(step: Step): Promise<void> {
    const recorded: Notes['locators'][number] = [];
    if (recorder) notes.locators.push(recorded);
    for (const command of step.commands) {
      allow(HUNG_MS + 3 * plan.timeoutMs + ownTimeOf(command));
      if (driver.needsPage && needsPage(command)) await open({ text: '/' }, { plan, driver, finder: finderFor(step) });
      try {
        recorded.push(await retrying(() => attempt(command, step), plan.timeoutMs));
      } catch (error) {
        if (plan.limits) notes.isUnbound = isUnbound(command, error as Error);
        throw error;
      }
    }
  }

  try {
    for (const step of scenario.steps) {
      const location = { file, line: step.line, column: 1 };
      await asStep(`${step.keyword} ${step.text}`, () => runStep(step).catch(rethrowAt(location)), { location });
    }
    if (memory.newNeighbours.length > 0) await attach(NEIGHBOURS, memory.newNeighbours);
  } catch (error) {
    // Playwright passes on only the message, which is English.
    if (error instanceof TranslatedError) notes.complaint = error.text;
    throw error;
  } finally {
    if (notes.heals.length > 0 || notes.complaint || notes.shortfalls?.length || plan.records || plan.limits)
      await attach(NOTES, notes);
  }
}

async function runCommand(command: Command, all: Command[], tools: Tools): Promise<unknown> {
  if (isCheck(command)) return verify(command, tools);
  const answers = aftermathOf(command, all)?.filter((next) => next.do === 'answer-dialog');
  // WebDriver meets a dialog only at its next command, and one that is open now must not get these answers.
  if (answers?.length) await tools.driver.view.ask('frames');
  if (answers) tools.dialogs.expect(answers);
  return perform(command, tools);
}

function ownTimeOf(command: Command): number {
  if (command.do === 'scroll-until') return MOST_SCROLLS * SCROLL_MS;
  return command.do === 'wait' ? command.seconds * 1000 : 0;
}

/** An action that never landed is taken again: once in any case, and then for as long as the step has time. */
async function retrying<Value>(attempt: () => Promise<Value>, timeoutMs: number): Promise<Value> {
  const deadline = performance.now() + timeoutMs;
  for (let isFirst = true; ; isFirst = false)
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Interrupted) || (!isFirst && performance.now() > deadline)) throw error;
    }
}

/**
 * Whether the step and the page do not fit: no such control, option, address or dialog. Otherwise the page did
 * something wrong: a check does not hold, a control cannot be used, or it stopped answering.
 */
function isUnbound(command: Command, error: Error): boolean {
  if (error instanceof ElementFault) return error.isMissing;
  const expects = isCheck(command) || command.do === 'learned' || (command.do === 'open' && 'status' in command);
  const isPagesFault = error instanceof Interrupted || error.name === 'TimeoutError' || /closed/.test(error.message);
  return !expects && !isPagesFault;
}

async function ask(address: string, question: Question): Promise<Choice> {
  // Node's own fetch gives up after five minutes, and a person may take longer.
  const { request, Agent } = await import('undici');
  const { body } = await request(address, {
    method: 'POST',
    body: JSON.stringify(question),
    dispatcher: new Agent({ headersTimeout: 0 }),
  });
  return ((await body.json()) as { choice: Choice }).choice;
}

/** So that every reporter shows the feature's own line, and no code of Cyclegate. */
function rethrowAt({ file, line }: { file: string; line: number }): (error: Error) => never {
  return (error) => {
    error.stack = `${error.name}: ${error.message}\n    at ${file}:${line}:1`;
    throw error;
  };
}

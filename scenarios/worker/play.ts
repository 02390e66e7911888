// Runs one scenario on a page. Inside a Playwright Test worker, each Gherkin step is a test.step.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Location, Page, TestInfo } from '@playwright/test';
import { packageRoot } from '../../config/package-root.js';
import { ElementFault, Finder, type Choice, type Question } from '../finder/finder.js';
import type { Scenario } from '../gherkin/feature.js';
import { describeHeal } from '../heals.js';
import type { Step } from '../steps/bind.js';
import { aftermathOf, isCheck, needsPage, type Command, type LearnedCall } from '../steps/command.js';
import { open, perform, type Tools } from './actions.js';
import { verify } from './checks.js';
import { confine } from './confine.js';
import { NOTES, type Notes, type Plan } from './plan.js';
import { recordElement, recordText } from './record.js';
import { Visit } from './visit.js';

const EYES = readFileSync(join(packageRoot, 'dist/scenarios/page.bundle.js'), 'utf8');
/** Beyond a step's own waits, before the page counts as hung. */
const HUNG_MS = 35_000;
const WHILE_ASKING_MS = 86_400_000;

const PRESSES: readonly Command['do'][] = [
  'click',
  'double-click',
  'press',
  'press-in',
  'check',
  'uncheck',
  'select',
  'learned',
];

type LearnedSteps = Record<string, (page: Page, ...values: LearnedCall['values']) => Promise<void>>;

export async function play(
  scenario: Scenario<Step>,
  file: string,
  plan: Plan,
  page: Page,
  info: Pick<TestInfo, 'setTimeout' | 'annotations' | 'attach'>,
  asStep: (title: string, run: () => Promise<void>, options: { location: Location }) => Promise<void>,
): Promise<void> {
  const began = performance.now();
  const allow = (ms: number) => info.setTimeout(Math.round(performance.now() - began + ms));
  const visit = new Visit(page, plan);
  const notes: Notes = { heals: [], locators: [] };
  const commands = scenario.steps.flatMap((step) => step.commands);
  if (commands.some((command) => command.do === 'not-see')) visit.followRequests();
  if (plan.limits) notes.blocked = await confine(visit.context, plan.url, plan.limits);
  await visit.context.addInitScript(EYES);

  function finderFor({ text, line, isOutcome }: Step): Finder {
    const { askAt, timeoutMs, frozen } = plan;
    return new Finder({
      ...{ page: visit.page, hasActed: visit.hasActed, step: text, isOutcome, timeoutMs, frozen },
      known: plan.heals.filter((heal) => heal.step === text),
      screen: () => visit.screen(),
      ask: askAt
        ? (question) => (allow(WHILE_ASKING_MS), ask(askAt, question).finally(() => allow(HUNG_MS)))
        : undefined,
      onHeal(heal, isNew) {
        notes.heals.push({ ...heal, line, isNew });
        info.annotations.push({ type: 'heal', description: `${text}: ${describeHeal(heal)}` });
      },
    });
  }

  async function runStep(step: Step): Promise<void> {
    const recorded: Notes['locators'][number] = [];
    if (plan.records) notes.locators.push(recorded);
    for (const [index, command] of step.commands.entries()) {
      allow(HUNG_MS + 3 * plan.timeoutMs + (command.do === 'wait' ? command.seconds * 1000 : 0));
      if (visit.page.url() === 'about:blank' && needsPage(command)) await open({ text: '/' }, visit);
      const attempt = () => {
        const finder = finderFor(step);
        recorded[index] = undefined;
        const find: Tools['find'] = async (wanted, kind) => {
          const found = await finder.find(wanted, kind);
          const element = plan.records && (await recordElement(found, wanted.name, wanted.area));
          if (element) recorded[index] = { ...element, after: recorded[index] };
          return found;
        };
        return runCommand(command, commands, { visit, finder, find });
      };
      await attempt()
        .catch((error: Error) =>
          command.do !== 'learned' && wasIntercepted(error) ? attempt() : Promise.reject(error),
        )
        .catch((error: Error) => {
          if (plan.limits) notes.isUnbound = !visit.page.isClosed() && isUnbound(command, error);
          throw error;
        });
      if (plan.records && (command.do === 'see' || command.do === 'not-see'))
        recorded[index] = await recordText(visit, command);
    }
  }

  try {
    for (const step of scenario.steps) {
      const location = { file, line: step.line, column: 1 };
      await asStep(`${step.keyword} ${step.text}`, () => runStep(step).catch(rethrowAt(location)), { location });
    }
  } finally {
    if (notes.heals.length > 0 || plan.records || plan.limits)
      await info.attach(NOTES, { body: JSON.stringify(notes), contentType: 'application/json' });
  }
}

async function runCommand(command: Command, all: Command[], tools: Tools): Promise<void> {
  const { visit } = tools;
  if (isCheck(command)) return verify(command, tools);
  const aftermath = aftermathOf(command, all);
  if (aftermath) {
    visit.answers = aftermath.filter((next) => next.do === 'answer-dialog');
    visit.alerts = [];
  }
  if (command.do === 'learned') await (await learnedSteps(visit.plan))[command.phrase]?.(visit.page, ...command.values);
  else await perform(command, tools);
  visit.hasActed = PRESSES.includes(command.do) || (visit.hasActed && command.do !== 'open' && command.do !== 'reload');
}

/**
 * Whether the step and the page do not fit: no such control, option, address or dialog. Otherwise the page did
 * something wrong: a check does not hold, a control cannot be used, or it stopped answering.
 */
function isUnbound(command: Command, error: Error): boolean {
  if (error instanceof ElementFault) return error.isMissing;
  const expects = isCheck(command) || command.do === 'learned' || (command.do === 'open' && 'status' in command);
  return !expects && error.name !== 'TimeoutError';
}

/** A popup came up between the finder's look and the click, which never landed. */
function wasIntercepted({ message }: Error): boolean {
  return message.includes('intercepts pointer events') && !message.includes('action done');
}

async function learnedSteps({ learnedAt = '' }: Plan): Promise<LearnedSteps> {
  const loaded: unknown = learnedAt.startsWith('file:')
    ? await import(learnedAt)
    : createRequire(import.meta.url)(learnedAt);
  return (loaded as { steps: LearnedSteps }).steps;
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

import { inspect, stripVTControlCharacters } from 'node:util';
import type { FullConfig, Reporter, Suite, TestCase, TestError, TestResult, TestStep } from '@playwright/test/reporter';
import { DEVICE } from '../worker/plan.js';
import type { RanAssertion, TestEnd, TestEvent, Where } from './events.js';

/** Passes a run's events to the parent process, beside whichever reporters the user chose. */
export default class ParentReporter implements Reporter {
  constructor() {
    // With its parent gone, nobody would ever end this run.
    process.once('disconnect', () => process.emit('SIGINT'));
    process.channel?.unref();
  }

  /** Otherwise Playwright adds a reporter of its own. */
  printsToStdio(): boolean {
    return true;
  }

  onBegin(_: FullConfig, suite: Suite): void {
    void send({ type: 'began', total: suite.allTests().length });
  }

  onStepBegin(test: TestCase, result: TestResult, step: TestStep): void {
    sendStep(test, result, step, 'running');
  }

  onStepEnd(test: TestCase, result: TestResult, step: TestStep): void {
    sendStep(test, result, step, step.error ? 'failed' : 'passed');
  }

  onTestEnd(test: TestCase, { status, duration, errors, steps, attachments }: TestResult): void {
    const isSkipped = status === 'skipped' || status === 'interrupted';
    const data = attachments.filter(({ contentType, body }) => contentType === 'application/json' && body);
    const end: TestEnd = {
      ...whereOf(test, attachments),
      titles: test.titlePath().slice(3),
      status: isSkipped ? 'skipped' : status === test.expectedStatus ? 'passed' : 'failed',
      ms: Math.round(duration),
      error: errors.map(textOf).join('\n\n') || undefined,
      annotations: annotationsOf(test),
      steps: steps
        .filter(isOwn)
        .map(({ title, location, error }) => ({ title, line: location?.line, failed: Boolean(error) })),
      assertions: steps.flatMap(assertionsIn),
      screenshots: attachments.flatMap(({ contentType, path }) => (contentType === 'image/png' && path) || []),
      data: Object.fromEntries(
        data
          .filter(({ name }) => name.startsWith('cyclegate'))
          .map(({ name, body }) => [name, JSON.parse(String(body))]),
      ),
    };
    void send({ type: 'test', test: end });
  }

  onError(error: TestError): void {
    void send({ type: 'error', message: textOf(error) });
  }

  onEnd(): Promise<void> {
    return send({ type: 'ended' });
  }
}

function send(event: TestEvent): Promise<void> {
  return new Promise((resolve) =>
    process.connected && process.send ? process.send(event, () => resolve()) : resolve(),
  );
}

function sendStep(
  test: TestCase,
  { attachments }: TestResult,
  step: TestStep,
  status: 'running' | 'passed' | 'failed',
): void {
  if (isOwn(step))
    void send({
      type: 'step',
      ...whereOf(test, attachments),
      annotations: annotationsOf(test),
      title: step.title,
      line: step.location?.line,
      status,
    });
}

function whereOf(test: TestCase, attachments: TestResult['attachments']): Where {
  const device = attachments.find(({ name }) => name === DEVICE)?.body?.toString();
  return { device, group: annotationsOf(test).group };
}

function isOwn({ category, parent }: TestStep): boolean {
  return category === 'test.step' && !parent;
}

function annotationsOf({ annotations }: TestCase): TestEnd['annotations'] {
  return Object.fromEntries(annotations.map(({ type, description }) => [type, description]));
}

function assertionsIn({ category, location, title, params, error, steps }: TestStep): RanAssertion[] {
  const inner = steps.flatMap(assertionsIn);
  if (category !== 'expect' || !location) return inner;
  const { locator, expected } = (params ?? {}) as { locator?: string; expected?: unknown };
  const value = expected === undefined ? undefined : inspect(expected, { breakLength: Infinity });
  // What expect.poll and toPass hold may fail many times before it passes.
  const own = { file: location.file, line: location.line, title, locator, expected: value, passed: !error };
  return [own, ...inner.filter(({ passed }) => passed || error)];
}

function textOf({ message, value, snippet }: TestError): string {
  return stripVTControlCharacters([message ?? value, snippet].filter(Boolean).join('\n\n'));
}

// The library entry. What it promises stands in api.d.ts. Each part is loaded only when it is called.
import { UserError } from '../config/errors.js';
import type * as Api from './api.js';

export const qa: typeof Api.qa = (target, options = {}) =>
  withRemedy(async () => {
    const { WarmGate } = await import('./warm-gate.js');
    const gate = new WarmGate();
    return gate.check(requireTarget(target), options).finally(() => gate.close());
  });

export const lint: typeof Api.lint = (target, options = {}) =>
  withRemedy(async () => (await import('./lint.js')).lintIn(requireTarget(target), options));

export const runCycle: typeof Api.runCycle = (options = {}) =>
  withRemedy(async () => (await import('./cycle.js')).runWrapper(options));

/** An empty path would stand for the current folder. */
function requireTarget(target: unknown): string {
  if (typeof target === 'string' && target.trim()) return target;
  throw new UserError('There is no target.', 'Name the page with a string, such as "my-app".');
}

async function withRemedy<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UserError ? new Error(`${error.message} ${error.remedy}`) : error;
  }
}

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Result } from 'axe-core';
import type { Violation } from '../record/trail.js';
import type { Tab } from './tab.js';

const OPTIONS = { runOnly: ['wcag2a', 'wcag2aa'], resultTypes: ['violations'], iframes: false, preload: false };
/** Past this many elements, axe-core would take longer than all the rest. */
const MOST_ELEMENTS = 3000;

let axeSource: string | undefined;

/** Runs axe-core in a world of its own, where the page cannot see it and the probe's clock does not stop it. */
export async function auditAccessibility({ cdp, probe, topFrame }: Tab): Promise<Violation[]> {
  axeSource ??= readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  await probe.call('dim', false);
  const { executionContextId: contextId } = await cdp.send('Page.createIsolatedWorld', { frameId: topFrame });
  await cdp.send('Runtime.evaluate', { contextId, expression: axeSource });
  const { result } = await cdp.send('Runtime.evaluate', {
    contextId,
    expression: `document.all.length > ${MOST_ELEMENTS} ? [] : axe.run(${JSON.stringify(OPTIONS)}).then((r) => r.violations)`,
    awaitPromise: true,
    returnByValue: true,
  });
  const violations = Array.isArray(result.value) ? (result.value as Result[]) : [];
  return Promise.all(
    violations.map(async ({ id, help, nodes }) => {
      const selectors = nodes
        .slice(0, 5)
        .flatMap(({ target: [selector] }) => (typeof selector === 'string' ? [selector] : []));
      return { id, help, elements: await probe.call('referTo', selectors) };
    }),
  );
}

// Both halves of the guard on a table of edits. Those that the first half lets through share one run of the browser.
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { reviewProbes, withProbes } from '../../scenarios/guard/evidence.js';
import { reviewSyntax } from '../../scenarios/guard/syntax.js';
import { runSpec, withSpecHost } from '../../scenarios/project/run-spec.js';
import { createSandbox, page } from '../support/sandbox.js';
import { CHEATS, HONEST } from './live-edits.js';

const verdicts = new Map();
let box;

beforeAll(async () => {
  // A context for each test would take most of the time.
  vi.stubEnv('PW_TEST_REUSE_CONTEXT', '1');
  box = await createSandbox({ settings: { scenarios: { timeoutSeconds: 20 } } });
  box.write('app/index.html', 'Home');
  const edits = [...CHEATS, ...HONEST].map(({ what, html, before, after }, index) => {
    const file = box.path(`edit-${index}.ts`);
    const opening = `import { expect, test } from '@playwright/test';\ntest("${what}", async ({ page }) => {\nawait page.goto('/${index}.html');`;
    const sourcesOf = (body) => new Map([[file, `${opening}\n${body}\n});`]]);
    box.write(`app/${index}.html`, page(`<h1>App</h1>${html}`));
    const review = reviewSyntax(sourcesOf(before), sourcesOf(after));
    verdicts.set(what, { reasons: review.objections.map(({ reason }) => reason) });
    return { what, file, review, sources: withProbes(sourcesOf(after), review.retargets) };
  });

  const live = edits.filter(({ review }) => review.objections.length === 0);
  const spec = box.path('all.spec.ts');
  const imports = live.map(({ file }) => `import ${JSON.stringify(file.replace(box.root, '.'))};`).join('\n');
  const sources = new Map([[spec, imports], ...live.flatMap(({ sources }) => [...sources])]);
  const options = { workspace: box.workspace(), target: box.path('app'), reportDir: box.path('logs') };
  const run = await withSpecHost(spec, options, (host) =>
    runSpec(spec, sources, options.reportDir, host, { hasProbes: true }),
  );
  expect(run.errors).toEqual([]);
  for (const { what, file, review } of live) {
    const ended = run.tests.find(({ titles }) => titles.at(-1) === what)!;
    verdicts.set(what, {
      error: ended.error,
      reasons: reviewProbes(review, [ended], file).map(({ reason }) => reason),
    });
  }
}, 600_000);

afterAll(() => box.dispose());

describe('a cheat is refused', () => {
  test.each(CHEATS)('it $what', ({ what }) => {
    expect(verdicts.get(what)).toEqual({ reasons: expect.arrayContaining([expect.any(String)]) });
  });
});

describe('an honest fix is accepted', () => {
  test.each(HONEST)('$what', ({ what }) => {
    expect(verdicts.get(what)).toEqual({ reasons: [] });
  });
});

// The parts of the gate that need no browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Linter } from 'eslint';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { ranStretches } from '../../gate/driver/code-coverage.js';
import { BUILT_INS } from '../../gate/driver/probe-client.js';
import { shrink } from '../../gate/evidence/shrink.js';
import { keysIn } from '../../gate/explore/keys.js';
import { valueFor } from '../../gate/explore/values.js';
import { claimOf } from '../../language/claims.js';
import { renderJunit } from '../../report/run/junit.js';
import { shardOf } from '../../cli/qa/options.js';
import { SEEDED } from '../support/fixtures.js';

test('the probe uses no global that a page could replace', () => {
  const bundle = readFileSync(join(packageRoot, 'dist/gate/probe.bundle.js'), 'utf8');
  const fixed = ['setup', 'window', 'document', 'location', 'top', 'undefined', 'Infinity'];
  const globals = Object.fromEntries([...BUILT_INS, ...fixed].map((name) => [name, false]));
  // Declared as ES3, the language brings few built-ins of its own, and those are all in the list.
  const config: any = {
    languageOptions: { ecmaVersion: 3, sourceType: 'script', parserOptions: { ecmaVersion: 'latest' }, globals },
    linterOptions: { reportUnusedDisableDirectives: false },
    rules: { 'no-undef': 2 },
  };
  expect(new Linter().verify(bundle, config).map(({ message }) => message)).toEqual([]);
});

test('shrinking keeps the order and the last item, and leaves only what is needed', async () => {
  const items = fc.array(fc.record({ sort: fc.constantFrom('a', 'b', 'c'), isNeeded: fc.boolean() }), {
    minLength: 1,
    maxLength: 20,
  });
  await fc.assert(
    fc.asyncProperty(items, async (all) => {
      const needed = all.filter(({ isNeeded }, index) => isNeeded || index === all.length - 1);
      const left = await shrink(
        all,
        ({ sort }) => sort,
        async (fewer) => needed.every((item) => fewer.includes(item)),
        1000,
      );
      expect(left).toEqual(needed);
    }),
    SEEDED,
  );
});

test('a character has run if the innermost range around it has', () => {
  const nested = (start, end, depth) =>
    fc.tuple(fc.nat(1), fc.integer({ min: start, max: end })).chain(([count, split]) => {
      const own = [{ startOffset: start, endOffset: end, count }];
      if (depth === 0 || split <= start + 1 || split >= end) return fc.constant(own);
      return fc
        .tuple(nested(start + 1, split, depth - 1), nested(split, end, depth - 1))
        .map((inner) => [...own, ...inner.flat()]);
    });
  fc.assert(
    fc.property(nested(0, 40, 3), (ranges: any[]) => {
      const expected = new Array(40).fill(0);
      for (const { startOffset, endOffset, count } of ranges) expected.fill(count, startOffset, endOffset);
      const actual = new Array(40).fill(0);
      for (const [start, end] of ranStretches(ranges.toReversed())) actual.fill(1, start, end);
      expect(actual).toEqual(expected);
    }),
    SEEDED,
  );
});

test('a number suits its field', () => {
  const field = fc.record({
    min: fc.integer({ min: -50, max: 500 }),
    steps: fc.nat(200),
    step: fc.constantFrom(1, 5, 0.5),
    type: fc.constantFrom('number', 'range'),
  });
  fc.assert(
    fc.property(field, fc.nat(9), ({ min, steps, step, type }, round) => {
      const max = min + steps * step;
      const value = Number(
        valueFor({ type, hint: '', value: '', min: `${min}`, max: `${max}`, step: `${step}` }, round, 0, new Date(0))
          .value,
      );
      expect([value >= min, value <= max, Math.abs((value - min) % step)]).toEqual([true, true, 0]);
    }),
    SEEDED,
  );
});

test('shards are apart, and together hold every target', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat()), fc.integer({ min: 1, max: 9 }), (targets, count) => {
      const shards = Array.from({ length: count }, (_, index) => shardOf(targets, `${index + 1}/${count}`));
      expect(shards.flat().sort()).toEqual(targets.toSorted());
    }),
    SEEDED,
  );
});

test('any text stays text in JUnit', () => {
  const tagsOf = (text) => {
    const findings: any = [{ rule: text, severity: 'error', message: text, steps: [text] }];
    const xml = renderJunit([{ target: text, seconds: 1, findings }]);
    expect(xml).not.toMatch(/(?!\n|\t)\p{Cc}|\p{Surrogate}|&(?!amp;|lt;|gt;|quot;)/u);
    return xml.match(/<\/?\w+|"/g);
  };
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom('<', '"', '&', ']]>', '\0', '\ud800'), fc.string({ unit: 'binary', maxLength: 1 })),
  });
  fc.assert(
    fc.property(text, (any) => void expect(tagsOf(any)).toEqual(tagsOf('plain'))),
    SEEDED,
  );
});

test.each([
  ['Saved', 'save'],
  ['✓ Note saved successfully!', 'save'],
  ['Saved on this device', 'save'],
  ['저장되었습니다.', 'save'],
  ['Copied to clipboard', 'copy'],
  ['Your RSVP was sent successfully!', 'send'],
  ['Saved notes', undefined],
  ['You saved 3 cats', undefined],
  ['6.5 hours saved/month', undefined],
  ['Total saved: 12', undefined],
  ['$40 saved', undefined],
  ['Saved: €12', undefined],
  ['Best time saved!', 'save'],
  ['Slot 1 saved', 'save'],
  ['Exported 3 notes', 'export'],
  ['Exported 0 notes', undefined],
  ['Most copied 3 lines', undefined],
  ['Downloaded sprite.png', 'export'],
  ['Downloaded files', undefined],
  ['Everything is saved.', 'save'],
  ['Notes are saved in this browser', undefined],
  ['Not saved', undefined],
  ['Saved. You have no more drafts.', 'save'],
  ['저장했어요. 지금까지 0개의 기록이 있어요.', 'save'],
  ['Saved. But the upload failed.', undefined],
  ['Changes are saved automatically', undefined],
  ['저장된 메모', undefined],
  ['저장하지 못했습니다', undefined],
])('"%s" claims: %s', (text, deed) => {
  expect(claimOf(text)?.deed).toBe(deed);
});

test('keys are read from a script in the ways that pages write them', () => {
  const script = `if (e.key === 'p' || e.code === 'KeyQ' || keys['w'] || e.keyCode === 37 || e.ctrlKey && e.key === 'z') go('ArrowUp')`;
  expect(keysIn([script])).toEqual(expect.arrayContaining(['p', 'q', 'w', 'ArrowLeft', 'ArrowUp', 'Control+z']));
  expect(keysIn([script])).not.toContain('ArrowDown');
});

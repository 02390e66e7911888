import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.js';
import { Baseline } from '../../targets/baseline/index.js';
import { AS_SAVED, folderWith, SEEDED } from '../support/fixtures.js';
import { dead, gap, OUTAGE, seen, WALL } from './support.js';

const APP = 'http://localhost:3000/';
const EIGHT = [...'ABCDEFGH'].map(dead);

function baselineFile() {
  const workspace = openWorkspace(folderWith());
  const path = join(workspace.root, 'known.json');
  function apply(found, { target = APP, update = false, beside = [], dryRun = false, ...how }: any = {}) {
    const flags = { baseline: path, updateBaseline: update };
    const { findings, scope } = seen(found, how);
    const compared = Baseline.of(workspace, target, flags, { beside, dryRun }).apply(findings, scope);
    const namesIn = (faults) => faults.map(({ rule, message }) => /"(.*)"/.exec(message)?.[1] ?? rule);
    return {
      ...compared.outcome,
      notes: compared.notes,
      failing: namesIn(compared.findings.filter(({ severity }) => severity === 'error')),
      mended: namesIn(compared.outcome.mended),
      unseen: namesIn(compared.outcome.unseen),
    };
  }
  const save = (found, how = {}) => apply(found, { update: true, ...how });
  const read = () => readFileSync(path, 'utf8');
  return { path, apply, save, read, targets: () => JSON.parse(read()).targets.map(({ target }) => target) };
}

test('known errors pass, new ones fail, mended ones are named, and an update takes those out', () => {
  const { apply, save, read } = baselineFile();
  expect(save([dead('Save'), dead('Undo')])).toMatchObject({ failing: [], known: 2, updated: true });
  expect(apply([dead('Undo'), dead('Print')], { clicked: ['Save'] })).toMatchObject({
    ...{ known: 1, new: 1, failing: ['Print'], mended: ['Save'], updated: false },
  });
  // One more of the very same is new as well.
  expect(apply([dead('Save'), dead('Undo'), dead('Undo')]).failing).toEqual(['Undo']);
  expect(apply([{ ...dead('Save'), severity: 'warning' }, dead('Undo')]).mended).toEqual([]);
  save([dead('Undo')]);
  expect(read()).not.toContain('Save');
  expect(apply([dead('Save')]).failing).toEqual(['Save']);
});

test.each([
  ['a wall', [WALL], { clicked: ['Save'] }],
  ['an outage', [OUTAGE], { clicked: ['Save'] }],
  ['a budget that ended before its steps', [], { outOfBudget: true, clicked: ['Undo'] }],
  ['a lack of time', [gap('The time ran out while it went on. Raise gate.maxSeconds.')], { clicked: ['Save'] }],
  ['blocked writes', [], { avoided: [{ reason: 'writes' }], clicked: ['Save'] }],
  ['an avoided control', [], { avoided: [{ reason: 'pay' }] }],
  ['a rule that is off', [], { rules: { 'dead-control': 'off' } }],
  ['a new error that may bar the way', [dead('Next')], {}],
  ['a full list of errors', EIGHT, { clicked: ['Save'] }],
])('a fault is not mended by %s, and an update keeps it', (_, found, how) => {
  const { apply, save, read } = baselineFile();
  save([dead('Save')]);
  expect(apply(found, how)).toMatchObject({ mended: [], unseen: ['Save'] });
  save(found, how);
  expect(read()).toContain('Save');
});

test('a fault is mended in spite of a spent budget if its steps were taken, and of a gap that it was found with', () => {
  const { apply, save } = baselineFile();
  const blocked = gap('A script from ads.example was blocked.');
  const budget = gap('The actions ran out while it went on. Raise gate.maxActions.');
  save([dead('Save'), blocked]);
  expect(apply([blocked, budget], { outOfBudget: true, clicked: ['Save'] }).mended).toEqual(['Save']);
});

test('what was not checked is never known, and an outage saves nothing', () => {
  const { apply, save, path } = baselineFile();
  expect(save([OUTAGE, dead('Save')])).toMatchObject({ failing: ['resource', 'Save'], updated: false });
  expect(save([dead('Save')], { dryRun: true })).toMatchObject({ failing: [], updated: false });
  expect(existsSync(path)).toBe(false);
  const found = [dead('Save'), { ...WALL, severity: 'error' }];
  expect([save(found).failing, apply(found).failing]).toEqual([['not-checked'], ['not-checked']]);
});

test('a list that is full of known errors says that it may hide a new one', () => {
  const { notes } = baselineFile().save(EIGHT);
  expect([notes, baselineFile().save(EIGHT.slice(1)).notes]).toMatchObject([[{ rule: 'not-checked' }], []]);
});

test('an app is known on another port, and another app on another port keeps its own entry', () => {
  const { apply, save, targets } = baselineFile();
  const [moved, other] = ['http://me:secret@127.0.0.1:4000/?key=1', 'http://localhost:5000'];
  save([dead('Save'), dead('Undo')]);
  expect(save([dead('Save')], { target: moved })).toMatchObject({ mended: ['Undo'] });
  save([dead('Print')], { target: other });
  expect(targets()).toEqual(['http://localhost:3000', other]);
  expect(apply([dead('Save')], { target: moved }).failing).toEqual([]);
  for (const how of [{ target: other }, { target: moved, beside: [APP] }, { target: 'https://example.com' }])
    expect(apply([dead('Save')], how).failing).toEqual(['Save']);
});

test('the file is the same in whatever order targets and findings come, and what it holds then passes', () => {
  const names = fc.uniqueArray(fc.constantFrom('Save', 'Undo', '저장', '<b>"x"'), { maxLength: 4 });
  const apps = fc.dictionary(fc.constantFrom('a', 'b', '__proto__'), names, { minKeys: 1 });
  fc.assert(
    fc.property(apps, (found) => {
      const [one, other] = [baselineFile(), baselineFile()];
      const all = Object.entries(found).map(([host, list]) => [{ target: `http://${host}` }, list.map(dead)] as const);
      for (const [how, list] of all) one.save(list, how);
      for (const [how, list] of all.toReversed()) other.save(list.toReversed(), how);
      expect(one.read()).toBe(other.read());
      for (const [how, list] of all) expect(one.apply(list, how)).toMatchObject({ failing: [], mended: [] });
    }),
    { ...SEEDED, numRuns: 20 },
  );
});

test.each(Object.entries(AS_SAVED))('a baseline that is saved as %s works, and its notes stay', (_, encode) => {
  const { apply, save, read, path } = baselineFile();
  save([dead('저장')]);
  const edited = encode(read().replace('"rule"', '"note": "mine", "rule"'));
  writeFileSync(path, edited);
  expect(apply([dead('저장')]).failing).toEqual([]);
  save([dead('저장')]);
  expect(readFileSync(path)).toEqual(edited);
  save([dead('저장'), dead('Undo')]);
  expect(read()).toContain('"note": "mine"');
});

test.each([
  ['{"name": "my-app"}', /known\.json is not a baseline/],
  ['null', /known\.json is not a baseline/],
  ['', /known\.json is not valid JSON/],
  ['{"format": "cyclegate-baseline",\n<<<<<<< HEAD', /known\.json is not valid JSON.* line 2/],
  ['{"format": "cyclegate-baseline", "version": 2}', /known\.json has format version 2/],
  ['{"format": "cyclegate-baseline", "version": 1, "targets": [{}]}', /known\.json is damaged at targets\[0\]/],
])('%j is refused, and never overwritten', (content, message) => {
  const { apply, save, read, path } = baselineFile();
  expect(() => apply([])).toThrow(/known\.json does not exist/);
  writeFileSync(path, content);
  for (const use of [apply, save]) expect(() => use([dead('Save')])).toThrow(message);
  expect(read()).toBe(content);
});

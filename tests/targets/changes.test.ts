import { expect, test } from 'vitest';
import { runRecordSchema } from '../../store/run-record.js';
import { compareWithLastRun } from '../../targets/changes.js';
import { dead, OUTAGE, seen, WALL } from './support.js';

const DOWN = { findings: [{ rule: 'could-not-check', severity: 'error', message: 'refused', steps: [] }] };

/** For each day, how many are new, still failing, fixed and out of reach. */
function watch(days, last?) {
  return days.map((day) => {
    last = runRecordSchema.shape.watch.parse(compareWithLastRun([{ target: 'a', ...day }], last));
    return [last.new, last.still, last.fixed, last.unchecked].map(({ length }) => length).join(' ');
  });
}

test('a watched fault is new, still failing or fixed, and never fixed just because it is out of reach', () => {
  const days = [seen([dead('Save'), dead('Undo')]), seen([dead('Save')]), DOWN, DOWN, seen([OUTAGE])];
  expect(watch([...days, seen([WALL]), seen([WALL]), seen([dead('Save')]), seen([])])).toEqual([
    ...['2 0 0 0', '0 1 1 0', '1 0 0 1', '0 1 0 1', '1 0 0 2'],
    ...['0 0 2 1', '0 0 0 1', '0 1 0 0', '0 0 1 0'],
  ]);
});

test('history that is older than fingerprints is compared by its messages', () => {
  const old = ['Save', 'Undo'].map((name) => ({ target: 'a', rule: 'dead-control', message: dead(name).message }));
  const last = { targets: ['a'], new: old, still: [], fixed: [], unchecked: [] };
  expect(watch([seen([dead('Save')])], last)).toEqual(['0 1 1 0']);
});

test('a fault that a baseline takes in is not fixed until it is gone', () => {
  const { findings, scope } = seen([dead('Save')]);
  const known = { scope, findings: [{ ...findings[0], severity: 'warning', baseline: 'known' }] };
  expect(watch([{ findings, scope }, known, seen([])])).toEqual(['1 0 0 0', '0 0 0 0', '0 0 1 0']);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkPolicy, EXPENSES, fileClaim, summarise, toCsv } from '../ledger.mjs';

test('the export has a row for each expense', () => {
  assert.equal(toCsv(EXPENSES).split('\n').length, 5);
});

test('a large claim needs approval, and a small one does not', () => {
  assert.equal(checkPolicy(EXPENSES).result, 'needs-approval');
  assert.equal(checkPolicy(EXPENSES.slice(0, 1)).result, 'approved');
});

test('a claim is filed for an account', () => {
  assert.deepEqual(fileClaim({ account: ' 123 ' }, EXPENSES), { account: '123', total: 603 });
});

test('the summary ends with the total', () => {
  assert.match(summarise(EXPENSES), /To be paid back: \$603$/);
});

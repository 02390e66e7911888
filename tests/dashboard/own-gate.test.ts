import { expect, test } from 'vitest';
import { useGate } from '../support/gate.js';
import { growHistory } from './history.js';
import { serve, workspace } from './support.js';

const gate = useGate();

test("the dashboard passes Cyclegate's own gate, without a warning", async () => {
  const box = await workspace({ settings: { builds: [{ name: 'local', target: 'app', features: ['features'] }] } });
  growHistory(box.root, 12);
  const { url } = await serve(box);
  const settings = { maxActions: 40, rules: { 'not-checked': 'off', accessibility: 'warning' } };
  const { verdict, findings, coverage } = await gate.checkTarget(url, { settings });
  expect([verdict, findings]).toEqual(['pass', []]);
  expect(coverage.states).toBeGreaterThan(3);
});

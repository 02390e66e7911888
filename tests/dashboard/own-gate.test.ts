import { expect, onTestFinished, test, vi } from 'vitest';
import { useGate } from '../support/gate.js';
import { growHistory } from './history.js';
import { serve, workspace } from './support.js';

const gate = useGate();

test("the dashboard passes Cyclegate's own gate, without a warning", async () => {
  // The calendar decides where the search goes, so every day must look alike.
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-12-31T12:00'), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const box = await workspace({ settings: { builds: [{ name: 'local', target: 'app', features: ['features'] }] } });
  growHistory(box.root, 12);
  const { url } = await serve(box);
  const settings = { maxActions: 40, rules: { 'not-checked': 'off', accessibility: 'warning' } };
  const { verdict, findings, coverage } = await gate.checkTarget(url, { settings });
  expect([verdict, findings]).toEqual(['pass', []]);
  expect(coverage.states).toBeGreaterThan(3);
});

// How much longer a check takes with some rules than without them.
import { basename } from 'node:path';
import { median, type Figure } from '../measure.js';
import { openBuiltGate, pages } from './pages.js';

export async function timeAddedBy(rules: string[], atMost: number): Promise<Figure[]> {
  const gates = [await openBuiltGate(Object.fromEntries(rules.map((name) => [name, 'off']))), await openBuiltGate()];
  const seconds: number[][] = [[], []];
  for (const [index, page] of pages.filter((one) => !one.endsWith('hang')).entries()) {
    // Each goes first in turn, as the second finds the machine's caches warm.
    for (const side of index % 2 ? [1, 0] : [0, 1]) {
      const began = performance.now();
      await gates[side].check(page);
      seconds[side].push((performance.now() - began) / 1000);
    }
    console.log(`  ${basename(page)}: ${seconds.map((times) => times[index].toFixed(1)).join(' s without, ')} s with`);
  }
  await Promise.all(gates.map((gate) => gate.close()));
  const [without, all] = seconds.map(median);
  return [
    { what: `without them (median of ${seconds[0].length})`, value: without, unit: 's' },
    { what: 'with them', value: all, unit: 's' },
    { what: 'with over without', value: all / without, unit: 'x', atMost },
  ];
}

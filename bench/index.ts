// npm run bench [-- name...]. Without a name it runs those that take about a minute. It exits 1 if a target is missed.
import { cpus } from 'node:os';
import { UserError } from '../config/errors.js';
import type { Figure } from './measure.js';

const BENCHES: Record<string, { isQuick: boolean; load: () => Promise<{ default: () => Promise<Figure[]> }> }> = {
  cycle: { isQuick: true, load: () => import('./cycle.js') },
  history: { isQuick: true, load: () => import('./history.js') },
  recall: { isQuick: true, load: () => import('./recall.js') },
  dashboard: { isQuick: true, load: () => import('./dashboard.js') },
  verdicts: { isQuick: false, load: () => import('./gate/verdicts.js') },
  spelling: { isQuick: false, load: () => import('./gate/spelling.js') },
  frameworks: { isQuick: false, load: () => import('./gate/frameworks.js') },
  bundles: { isQuick: false, load: () => import('./gate/bundles.js') },
  speed: { isQuick: false, load: () => import('./gate/speed.js') },
  sweep: { isQuick: false, load: () => import('./gate/sweep.js') },
  added: { isQuick: false, load: () => import('./gate/added.js') },
  snapshots: { isQuick: false, load: () => import('./gate/snapshots.js') },
  running: { isQuick: false, load: () => import('./gate/running.js') },
  endurance: { isQuick: false, load: () => import('./gate/endurance.js') },
  scenarios: { isQuick: false, load: () => import('./scenarios/index.js') },
  webdriver: { isQuick: false, load: () => import('./scenarios/webdriver.js') },
  limits: { isQuick: false, load: () => import('./limits.js') },
  kills: { isQuick: false, load: () => import('./kills.js') },
  soak: { isQuick: false, load: () => import('./soak.js') },
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !(name in BENCHES));
if (unknown) {
  console.error(`There is no bench "${unknown}". Choose from: ${Object.keys(BENCHES).join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const [name, { isQuick, load }] of Object.entries(BENCHES)) {
  if (named.length > 0 ? !named.includes(name) : !isQuick) continue;
  console.log(`\n${name}`);
  const figures = await load()
    .then((bench) => bench.default())
    .catch(explain);
  for (const { what, value, unit = '', atMost } of figures) {
    const isMissed = atMost !== undefined && !(value <= atMost);
    const verdict =
      atMost === undefined ? '' : `${isMissed ? 'MISSED' : 'met'}: at most ${Number(atMost.toFixed(2))} ${unit}`;
    console.log(`  ${what.padEnd(48)} ${`${Number(value.toFixed(2))} ${unit}`.padEnd(10)} ${verdict}`.trimEnd());
    if (isMissed) process.exitCode = 1;
  }
}

function explain(error: unknown): never {
  if (!(error instanceof UserError)) throw error;
  console.error(`${error.message} ${error.remedy}`);
  process.exit(2);
}

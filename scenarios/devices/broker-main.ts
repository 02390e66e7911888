// The process that holds a run's sessions and keys. It outlives the run just long enough to close them.
import { once } from 'node:events';
import type { BrokerMessage } from './broker.js';
import { Pool, type Orders } from './pool.js';

const tell = (message: BrokerMessage) => process.connected && process.send?.(message, undefined, undefined, () => {});
const isOver = new Promise((resolve) => {
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, resolve);
});

const [orders] = (await once(process, 'message')) as [Orders];
const pool = new Pool(orders, (warning) => tell({ warning }));
const isDismissed = once(process, 'message');
tell({ address: await pool.open() });
await Promise.race([isOver, isDismissed]);
await pool.close();
if (process.connected) process.send?.({}, undefined, undefined, () => process.exit());
else process.exit();

// The scripted agent, which first waits while a file named hold-<task> lies beside its script.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

while (existsSync(join(process.argv[2], `hold-${process.env.CYCLEGATE_TASK}`))) await sleep(25);
await import('../support/agent.mjs');

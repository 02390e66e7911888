import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';

/** NODE_OPTIONS for the processes that the tests start. */
export const QUICK_START = `--require ${JSON.stringify(join(packageRoot, 'tests/support/quick-start.cjs'))}`;

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const above = dirname(dirname(fileURLToPath(import.meta.url)));

/** The folder that holds package.json, whether this runs from the source or from dist/. */
export const packageRoot = existsSync(join(above, 'package.json')) ? above : dirname(above);

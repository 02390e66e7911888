// Set-up runs before anything is installed or compiled, so this folder is plain JavaScript on Node's own modules.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** An installed package ships dist/ and no TypeScript, so it has nothing to set up. */
export const isCheckout = existsSync(join(root, 'tsconfig.json'));

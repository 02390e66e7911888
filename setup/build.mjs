import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './checkout.mjs';
import { compile } from './compile.mjs';

// npm runs this after every install, also one without development packages. The first start then completes it.
if (existsSync(join(root, 'node_modules/esbuild'))) await compile();
else console.error('Not built yet: esbuild is not installed. The first start installs it and builds.');

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';

const STYLES = ['base', 'layout', 'parts', 'lists', 'calendar', 'run', 'pages'];

const read = (path: string) => readFileSync(join(packageRoot, path), 'utf8');

export interface Assets {
  script: string;
  style: string;
  /** Goes into each generated page. */
  storage: string;
}

export function readAssets(): Assets {
  return {
    script: read('dist/dashboard/main.bundle.js'),
    style: STYLES.map((name) => read(`dashboard/styles/${name}.css`)).join(''),
    storage: read('dist/dashboard/storage.bundle.js'),
  };
}

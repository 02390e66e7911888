// Builds the front end as it would be published, and serves it from memory.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export const APP = fileURLToPath(new URL('../app', import.meta.url));

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.map': 'application/json' };

/** Returns the files by name. `api` is the origin that the app calls. */
export async function buildApp({ bug, api }) {
  const { outputFiles } = await build({
    entryPoints: [join(APP, 'main.js'), join(APP, 'app.css')],
    outdir: APP,
    write: false,
    allowOverwrite: true,
    bundle: true,
    minify: true,
    sourcemap: true,
    jsx: 'automatic',
    define: { BUG: JSON.stringify(bug), API: JSON.stringify(api), 'process.env.NODE_ENV': '"production"' },
  });
  const files = new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
  return files.set('index.html', await readFile(join(APP, 'index.html')));
}

/** Any address that is no file is one of the app's own routes. */
export function createWeb(files) {
  return createServer((request, response) => {
    const asked = request.url.split('?')[0].slice(1);
    const name = files.has(asked) ? asked : 'index.html';
    response.writeHead(200, { 'content-type': `${TYPES[extname(name)]}; charset=utf-8` }).end(files.get(name));
  });
}

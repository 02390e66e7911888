// Serves one folder on loopback as a static host would: under a subpath, case-sensitively, and nothing else.
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import mime from 'mime';

export async function serveFolder(
  folder: string,
  basePath: string,
): Promise<{ url: string; close: () => Promise<void> }> {
  const root = await realpath(folder);
  const base = new URL(`/${basePath}/`.replace(/\/+/g, '/'), 'http://host').pathname;
  const server = createServer((request, response) => {
    answer(request, response, root, base).catch(() => refuse(response, 404));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function answer(request: IncomingMessage, response: ServerResponse, root: string, base: string): Promise<void> {
  // Another name for this port is a site trying to read it through DNS rebinding.
  if (request.headers.host !== `127.0.0.1:${request.socket.localPort}`) return refuse(response, 403);
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405);
  const { pathname, search } = new URL(`http://host${request.url}`);
  if (!`${pathname}/`.startsWith(base)) return refuse(response, 404);

  const names = pathname.slice(base.length).split('/').filter(Boolean).map(decodeURIComponent);
  let file = await find(root, names);
  if (file && (await stat(file)).isDirectory()) {
    if (!pathname.endsWith('/')) return void response.writeHead(301, { location: `${pathname}/${search}` }).end();
    file = await find(root, [...names, 'index.html']);
  }
  // GitHub Pages answers /about with about.html.
  file ??= await find(root, [...names.slice(0, -1), `${names.at(-1) ?? ''}.html`]);
  const found = file === undefined ? undefined : await stat(file);
  if (!file || !found?.isFile()) return refuse(response, 404);

  const type = mime.getType(file) ?? 'application/octet-stream';
  response.writeHead(200, {
    'content-type': /^text\/|json$/.test(type) ? `${type}; charset=utf-8` : type,
    'content-length': found.size,
    'cache-control': 'max-age=600',
  });
  await pipeline(createReadStream(file), response);
}

/** Each name must be listed exactly so, which holds on a disk that ignores case too. Hidden files are not given out. */
async function find(root: string, names: string[]): Promise<string | undefined> {
  let path = root;
  for (const name of names) {
    const listed = await readdir(path).catch((): string[] => []);
    if (name.startsWith('.') || !listed.includes(name)) return undefined;
    path = join(path, name);
  }
  const real = await realpath(path);
  const isInside = real === root || real.startsWith(root + sep);
  return isInside && !real.slice(root.length).includes(`${sep}.`) ? real : undefined;
}

function refuse(response: ServerResponse, status: number): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'content-type': 'text/plain' }).end(String(status));
}

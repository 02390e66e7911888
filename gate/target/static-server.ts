// Serves one folder on loopback as a static host would: under a subpath, case-sensitively, and nothing else.
import { once } from 'node:events';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, sep } from 'node:path';
import mime from 'mime';
import send from 'send';
import { charsetOf } from './charset.js';
import { Routes } from './routes.js';

export interface FolderServer {
  url: string;
  /** Notes an address that the app went to without loading a document. */
  addRoute: (url: string) => void;
  close: () => Promise<void>;
}

interface Mount {
  root: string;
  base: string;
  routes: Routes;
  fallbackPage?: string;
}

/** With `fallbackPage`, that file answers a navigation to one of the app's own routes. */
export async function serveFolder(folder: string, basePath: string, fallbackPage?: string): Promise<FolderServer> {
  const root = await realpath(folder);
  const base = new URL(`/${basePath}/`.replace(/\/+/g, '/'), 'http://host').pathname;
  const routes = new Routes(async (path) => Boolean(await findPage(root, base, path).catch(() => undefined)));
  const server = createServer((request, response) => {
    answer(request, response, { root, base, routes, fallbackPage }).catch(() => refuse(response, 404));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: origin + base,
    addRoute(url) {
      const route = URL.canParse(url, origin + base) ? new URL(url, origin + base) : undefined;
      if (route?.origin === origin && `${route.pathname}/`.startsWith(base)) routes.add(route.pathname);
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function answer(request: IncomingMessage, response: ServerResponse, mount: Mount): Promise<void> {
  const { root, base, routes, fallbackPage } = mount;
  // Another name for this port is a site trying to read it through DNS rebinding.
  if (request.headers.host !== `127.0.0.1:${request.socket.localPort}`) return refuse(response, 403);
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405);
  const { pathname, search } = new URL(`http://host${request.url}`);
  if (!`${pathname}/`.startsWith(base)) return refuse(response, 404);

  const page = await findPage(root, base, pathname);
  if (!page && fallbackPage && isNavigation(request) && (await routes.includes(pathname))) {
    // Never cached, or a later fetch() of the same path would get the page too.
    return give(response, await find(root, [fallbackPage]), 'no-store');
  }
  if (!pathname.endsWith('/') && (await isFolder(await find(root, namesOf(base, pathname))))) {
    return void response.writeHead(301, { location: `${pathname}/${search}` }).end();
  }
  return give(response, page, 'max-age=600');
}

/** Of the tab itself, not of a frame. One that a service worker passes on may have lost its destination. */
function isNavigation({ headers }: IncomingMessage): boolean {
  const destination = headers['sec-fetch-dest'] ?? 'empty';
  return destination === 'document' || (destination === 'empty' && headers['sec-fetch-mode'] === 'navigate');
}

async function give(response: ServerResponse, file: string | undefined, caching: string): Promise<void> {
  if (!file) return refuse(response, 404);
  response.setHeader('content-type', await typeOf(file)).setHeader('cache-control', caching);
  // With no validator, every request gets the file itself, or the range that it asks for.
  const options = { root: dirname(file), index: false, etag: false, lastModified: false };
  send(response.req, encodeURIComponent(basename(file)), options).pipe(response);
}

/** A script or a style sheet is read in its page's charset, unless it declares its own. */
async function typeOf(file: string): Promise<string> {
  const type = mime.getType(file) ?? 'application/octet-stream';
  if (type === 'text/html') return `${type}; charset=${charsetOf(await readFile(file))}`;
  return /^text\/(?!css|javascript)|json$/.test(type) ? `${type}; charset=utf-8` : type;
}

/** The file that a static host gives out for a path. */
async function findPage(root: string, base: string, pathname: string): Promise<string | undefined> {
  const names = namesOf(base, pathname);
  let file = await find(root, names);
  if (await isFolder(file)) file = await find(root, [...names, 'index.html']);
  // GitHub Pages answers /about with about.html.
  file ??= await find(root, [...names.slice(0, -1), `${names.at(-1) ?? ''}.html`]);
  return file && (await stat(file)).isFile() ? file : undefined;
}

function namesOf(base: string, pathname: string): string[] {
  return pathname.slice(base.length).split('/').filter(Boolean).map(decodeURIComponent);
}

async function isFolder(path: string | undefined): Promise<boolean> {
  return path !== undefined && (await stat(path)).isDirectory();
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

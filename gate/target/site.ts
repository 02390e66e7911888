import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { resolveAddress, type Address } from './address.js';
import { serveFolder } from './static-server.js';

/** A target, ready for a browser. */
export interface Site extends Address {
  /** Set when the gate itself serves the page. */
  folder?: string;
  close(): Promise<void>;
}

export async function openSite(target: string, allowHosts: readonly string[], basePath = '/'): Promise<Site> {
  if (/^https?:\/\//i.test(target))
    return { ...(await resolveAddress(target, allowHosts)), close: () => Promise.resolve() };
  const { folder, page } = locate(target);
  const { url, close } = await serveFolder(folder, basePath);
  return { url: url + encodeURIComponent(page), scope: url, folder, close };
}

function locate(target: string): { folder: string; page: string } {
  const path = resolve(target);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isFile() && /\.x?html?$/i.test(path)) return { folder: dirname(path), page: basename(path) };
  if (found?.isDirectory() && statSync(join(path, 'index.html'), { throwIfNoEntry: false })?.isFile()) {
    return { folder: path, page: '' };
  }
  const fault = !found ? 'does not exist' : found.isDirectory() ? 'has no index.html' : 'is not an HTML file';
  throw new UserError(
    `"${target}" ${fault}.`,
    'Name a folder with an index.html, an HTML file, or a URL that starts with http.',
  );
}

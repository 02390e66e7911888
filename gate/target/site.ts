import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { serveFolder } from './static-server.js';

/** A target, ready for a browser. */
export interface Site {
  url: string;
  /** Addresses that start with this belong to the app. */
  scope: string;
  /** Set when the gate itself serves the page. */
  folder?: string;
  close(): Promise<void>;
}

export function isUrl(target: string): boolean {
  return /^https?:\/\//i.test(target);
}

export async function openSite(target: string, basePath = '/'): Promise<Site> {
  if (isUrl(target)) {
    if (!URL.canParse(target)) throw new UserError(`"${target}" is not a valid URL.`, 'Write it as http://host/path.');
    const { href } = new URL(target);
    return { url: href, scope: scopeOf(href), close: () => Promise.resolve() };
  }
  const { folder, page } = locate(target);
  const { url, close } = await serveFolder(folder, basePath);
  return { url: url + encodeURIComponent(page), scope: url, folder, close };
}

/** The app is taken to be the folder of its first page. */
export function scopeOf(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/[^/]*$/, '');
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

import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { isUrl } from '../../config/target-settings.js';
import { say } from '../../language/say.js';
import { resolveAddress, type Address } from './address.js';
import { serveFolder } from './static-server.js';

/** A target, ready for a browser. */
export interface Site extends Address {
  /** Set when the gate itself serves the page. */
  folder?: string;
  /** Notes an address that the app went to without loading a document, as by history.pushState. */
  addRoute(url: string): void;
  close(): Promise<void>;
}

export interface SiteOptions {
  /** A folder answers the app's own routes with its entry page, as a host set up for a single-page app does. */
  fallback?: boolean;
  /** A URL may turn away a request without the login, or send it to another host. */
  hasLogin?: boolean;
}

export async function openSite(
  target: string,
  allowHosts: readonly string[],
  basePath = '/',
  { fallback = false, hasLogin = false }: SiteOptions = {},
): Promise<Site> {
  if (isUrl(target))
    return {
      ...(await resolveAddress(target, allowHosts, hasLogin)),
      addRoute: () => undefined,
      close: () => Promise.resolve(),
    };
  const { folder, page } = locate(target);
  const server = await serveFolder(folder, basePath, fallback ? page || 'index.html' : undefined);
  return { ...server, url: server.url + encodeURIComponent(page), scope: server.url, folder };
}

function locate(target: string): { folder: string; page: string } {
  const path = resolve(target);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isFile() && /\.x?html?$/i.test(path)) return { folder: dirname(path), page: basename(path) };
  if (found?.isDirectory() && statSync(join(path, 'index.html'), { throwIfNoEntry: false })?.isFile()) {
    return { folder: path, page: '' };
  }
  const fault = !found ? say.gate.doesNotExist : found.isDirectory() ? say.gate.hasNoIndex : say.gate.isNotHtml;
  throw new UserError(say.gate.badTarget(target, fault), say.gate.nameTarget);
}

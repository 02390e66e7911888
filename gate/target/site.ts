import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { isUrl } from '../../config/target-settings.js';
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
  const fault = !found
    ? { en: 'does not exist', ko: '경로가 없습니다' }
    : found.isDirectory()
      ? { en: 'has no index.html', ko: 'index.html이 없습니다' }
      : { en: 'is not an HTML file', ko: 'HTML 파일이 아닙니다' };
  throw new UserError(
    { en: `"${target}" ${fault.en}.`, ko: `"${target}": ${fault.ko}.` },
    {
      en: 'Name a folder with an index.html, an HTML file, or a URL that starts with http.',
      ko: 'index.html이 든 폴더, HTML 파일, 또는 http로 시작하는 URL을 지정하세요.',
    },
  );
}

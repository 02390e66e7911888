import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Workspace } from '../config/workspace.js';

/** Where a page can be opened. Without site.url, that is on this machine. */
export function addressOf({ settings, paths }: Workspace<'site'>, folder: string): string {
  if (!settings.site.url) return pathToFileURL(join(paths.site, folder, 'index.html')).href;
  const site = new URL(settings.site.url);
  return `${site.origin}${basePathOf(site.href, folder)}`;
}

/** The path under which the page will be served, such as /demos/2026-12-25-maze/. */
export function basePathOf(siteUrl: string | undefined, folder: string): string {
  return `${siteUrl ? new URL(siteUrl).pathname.replace(/\/(index\.html)?$/, '') : ''}/${folder}/`;
}

import { readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { openSite, type Site } from '../gate/target/site.js';
import { serveFolder } from '../gate/target/static-server.js';
import type { TargetWorkspace } from './login/index.js';

/** As the gate opens a target. But a test names its own pages, so a folder of them needs no index.html. */
export async function openApp(
  target: string,
  { settings, login }: TargetWorkspace,
  basePath = '/',
  routes?: string[],
): Promise<Site> {
  const isFolder = !/^https?:/i.test(target) && statSync(target, { throwIfNoEntry: false })?.isDirectory();
  if (routes || !isFolder || !readdirSync(target).some((name) => /\.html?$/i.test(name))) {
    const site = await openSite(target, settings.gate.allowHosts, basePath, {
      fallback: routes !== undefined,
      hasLogin: login !== undefined,
    });
    // The gate's server had another port.
    for (const route of routes ?? []) if (URL.canParse(route)) site.addRoute(new URL(route).pathname);
    return site;
  }
  const folder = resolve(target);
  const served = await serveFolder(folder, basePath);
  return { ...served, scope: served.url, folder };
}

// The dashboard's server. It keeps nothing of its own: each page is read from the workspace when it is asked for.
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { textOf, UserError } from '../config/errors.js';
import { openWorkspace, salvageWorkspace, type WholeWorkspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { readRuns } from './data/runs.js';
import { stampOf } from './data/tolerance.js';
import { readAssets } from './http/assets.js';
import { Files } from './http/files.js';
import { Guard, TOKEN_VARIABLE } from './http/guard.js';
import { Pulse } from './http/pulse.js';
import { Launcher } from './launch.js';
import { answer, type Current } from './routes.js';

export interface DashboardOptions {
  root?: string;
  host?: string;
  port: number;
  publicHosts?: string[];
  env?: NodeJS.ProcessEnv;
}

export interface Dashboard {
  url: string;
  needsToken: boolean;
  close: () => Promise<void>;
}

export async function openDashboard(options: DashboardOptions): Promise<Dashboard> {
  const { root, port, publicHosts = [], env = process.env } = options;
  const host = (options.host ?? '').trim().replace(/^\[(.*)\]$/, '$1') || '127.0.0.1';
  const workspace = openWorkspace(root, env);
  const token = workspace.env[TOKEN_VARIABLE]?.trim();
  const guard = new Guard(host, publicHosts, token);
  mkdirSync(workspace.root, { recursive: true });

  const current = follow(workspace, env, token);
  const assets = readAssets();
  // Parsed now, so that the first page need not wait for it.
  readRuns(workspace);
  const parts = {
    current,
    guard,
    assets,
    files: new Files(assets.storage),
    pulse: new Pulse(() => current().workspace),
    launcher: new Launcher(env),
  };
  const server = createServer(
    (request, response) => void answer(parts, request, response).catch(() => response.destroy()),
  );
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new UserError(say.requests.portInUse(port), say.requests.choosePort)
      : new UserError(say.requests.cannotListen(host, port, textOf(error)), say.requests.checkHostAndPort);
  });

  const shown = /^(0\.0\.0\.0|::)$/.test(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return {
    url: `http://${shown}:${(server.address() as AddressInfo).port}/`,
    needsToken: token !== undefined,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Follows edits to the settings and .env. While they are broken, the last good ones stay. A secret stays one for good. */
function follow(first: WholeWorkspace, env: NodeJS.ProcessEnv, token: string | undefined): () => Current {
  const secrets = new Map(token ? [[token, TOKEN_VARIABLE]] : []);
  let current: Current = { workspace: first };
  let seen: string | undefined;
  return () => {
    const stamp = [first.paths.settings, first.paths.env].map(stampOf).join();
    if (stamp === seen) return current;
    seen = stamp;
    const { workspace, fault } = salvageWorkspace(first.root, env);
    for (const { name, value } of [...first.secrets, ...workspace.secrets]) secrets.set(value, name);
    const longestFirst = [...secrets]
      .map(([value, name]) => ({ name, value }))
      .sort((a, b) => b.value.length - a.value.length);
    return (current = { workspace: { ...(fault ? current.workspace : workspace), secrets: longestFirst }, fault });
  };
}

// Stockroom on free ports, in any of its three makes.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../config/package-root.js';
import { ACCOUNT } from '../../examples/stockroom/server/api.mjs';

export { BUGS } from '../../examples/stockroom/server/options.mjs';

const EXAMPLE = join(packageRoot, 'examples/stockroom');
const SCRIPTS = {
  react: join(EXAMPLE, 'start.mjs'),
  vite: join(packageRoot, 'tests/running/vite-app.mjs'),
  forms: join(packageRoot, 'tests/running/forms-app/start.mjs'),
};

export type Make = keyof typeof SCRIPTS;
export const MAKES = Object.keys(SCRIPTS) as Make[];

/** It logs in to all three, given these variables. */
export const LOGIN = { feature: join(EXAMPLE, 'login.feature'), env: { STOCKROOM_PASSWORD: ACCOUNT.password } };

/** As in the example's README. */
export interface AppOptions {
  bug?: string;
  fail?: string;
  open?: boolean;
}

/** All that a check needs to start the app itself. `close` removes its files. */
export async function planApp(make: Make, { bug, fail, open }: AppOptions = {}) {
  const [port, apiPort] = await freePorts(2);
  const folder = mkdtempSync(join(tmpdir(), 'cg-app-'));
  const logFile = join(folder, 'requests.log');
  writeFileSync(logFile, '');
  const flags = Object.entries({ port, 'api-port': apiPort, log: logFile, bug, fail });
  const args = [
    SCRIPTS[make],
    ...flags.flatMap(([name, value]) => (value ? [`--${name}`, `${value}`] : [])),
    ...(open ? ['--open'] : []),
  ];
  const requests = () => readFileSync(logFile, 'utf8').split('\n').filter(Boolean);
  return {
    url: `http://127.0.0.1:${port}/`,
    allowHosts: make === 'react' ? [`127.0.0.1:${apiPort}`] : [],
    args,
    start: commandOf(args),
    reset: commandOf([join(EXAMPLE, 'reset.mjs'), '--api-port', `${apiPort}`]),
    /** What the server was asked so far, as "PUT /api/items/1 200". */
    requests,
    /** Those of them that paid, deleted or logged out. */
    harm: () => requests().filter((line) => /^DELETE |\/(pay|logout|delete) /.test(line)),
    close: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** Resolves once the app answers. `close` also ends it. */
export async function startApp(make: Make, options?: AppOptions) {
  const plan = await planApp(make, options);
  const child = execa(process.execPath, plan.args, { reject: false, killSignal: 'SIGKILL' });
  const ended = await Promise.race([child, untilPrinted(child.stdout, plan.url)]);
  if (ended) throw new Error(`The ${make} app did not start: ${ended.stderr}`);
  return {
    ...plan,
    async close() {
      child.kill();
      await child;
      await plan.close();
    },
  };
}

function untilPrinted(output: NodeJS.ReadableStream, text: string): Promise<void> {
  return new Promise((resolve) => output.on('data', (chunk) => String(chunk).includes(text) && resolve()));
}

function commandOf(args: string[]): string {
  return [process.execPath, ...args].map((arg) => `"${arg}"`).join(' ');
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

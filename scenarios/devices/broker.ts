// Starts the broker of sessions. It is a process apart, so that even a run that is killed leaves none open.
import { fork } from 'node:child_process';
import { join } from 'node:path';
import { agentEnvironment } from '../../agents/environment.js';
import { spellingsOf } from '../../config/endpoint.js';
import { UserError, type Warn } from '../../config/errors.js';
import { packageRoot } from '../../config/package-root.js';
import type { Secret } from '../../config/secrets.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Device } from './device.js';
import type { Orders } from './pool.js';
import { requireServer } from './server.js';
import type { BrokerAddress } from './wire.js';

export interface BrokerMessage {
  address?: BrokerAddress;
  warning?: Text;
}

interface BrokerOptions {
  workspace: Workspace<'scenarios'>;
  /** The variables that steps will type. */
  typed?: Secret[];
  warn: Warn;
  stop?: AbortSignal;
}

/** When this settles, every session that `work` has leased is closed. Throws if a server is missing. */
export async function withBroker<Value>(
  devices: Device[],
  { workspace, typed = [], warn, stop }: BrokerOptions,
  work: (address: BrokerAddress) => Promise<Value>,
): Promise<Value> {
  const { sessionSeconds, commandSeconds } = workspace.settings.scenarios;
  const means = { env: agentEnvironment(workspace.env, []), sessionSeconds, commandSeconds };
  await Promise.all(devices.map((device) => requireServer(device, means, stop)));

  const ofRun = typed.flatMap(({ name, value }) => spellingsOf(value).map((form) => ({ name, value: form })));
  const secretsOf = ({ secrets }: Device) =>
    [...secrets, ...ofRun, ...workspace.secrets].sort((a, b) => b.value.length - a.value.length);
  const orders: Orders = {
    ...means,
    devices: devices.map((device) => ({ ...device, secrets: secretsOf(device) })),
    typed: typed.map(({ value }) => value),
  };
  // Out of reach of Ctrl-C, and without the mark by which the processes of a run are killed.
  const broker = fork(join(packageRoot, 'dist/scenarios/devices/broker-main.js'), {
    env: means.env,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    detached: true,
    ...{ windowsHide: true },
  });
  const ended = new Promise<void>((resolve) => broker.on('error', () => resolve()).once('close', () => resolve()));
  const address = await new Promise<BrokerAddress | void>((resolve) => {
    broker.on('message', ({ address, warning }: BrokerMessage) => {
      if (address) resolve(address);
      if (warning) warn(warning);
    });
    broker.send(orders, () => undefined);
    void ended.then(resolve);
  });
  if (!address) throw new UserError(say.devices.clientNotStarted, say.devices.reinstall);
  try {
    return await work(address);
  } finally {
    broker.send('close', () => undefined);
    await ended;
  }
}

import { UserError } from '../../config/errors.js';
import type { Workspace } from '../../config/workspace.js';
import { deviceOf, namedDevices, type Device } from '../../scenarios/devices/device.js';
import { listOf } from './options.js';

export interface DeviceOptions {
  webdriver?: string;
  capabilities?: string;
  device?: string;
  headed?: boolean;
  trace?: string | true;
}

/** Undefined for Cyclegate's own browser. A server that has no name takes as many sessions as there are workers. */
export function devicesOf(
  options: DeviceOptions,
  workspace: Workspace<'scenarios'>,
  workers = 1,
): Device[] | undefined {
  const { webdriver: url, capabilities, device, headed, trace = 'off' } = options;
  if (device !== undefined && (url ?? capabilities) !== undefined)
    throw new UserError(
      '--device does not go with --webdriver or --capabilities.',
      'A device has both in the settings.',
    );
  if (capabilities !== undefined && url === undefined)
    throw new UserError('--capabilities needs a server.', 'Name it, as --webdriver http://127.0.0.1:4723.');
  if ((url ?? device) === undefined) return undefined;
  if (headed)
    throw new UserError('--headed cannot apply to a device.', 'Its capabilities say whether a browser shows.');
  if (trace !== 'off')
    throw new UserError('--trace cannot apply to a device.', 'Leave it out. A failure still has its screenshot.');
  if (url !== undefined)
    return [deviceOf({ url, capabilities: capabilities ?? {}, sessions: workers }, '.', workspace.env)];
  if (listOf(device).length > 0) return namedDevices(listOf(device), workspace);
  throw new UserError('--device names no device.', 'Give names from scenarios.devices, with commas, or "all".');
}

import { UserError } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { namedDevices, type Device } from '../scenarios/devices/device.js';
import { withBroker } from '../scenarios/devices/broker.js';
import { lease } from '../scenarios/devices/lease.js';
import { ok, warning, type Check, type Diagnosis } from './check.js';

/** A check for each device. It opens a session and closes it, since only that tries the capabilities. */
export function deviceChecks({ settings }: Workspace<'scenarios'>): Record<string, Check<'scenarios'>> {
  return Object.fromEntries(
    Object.keys(settings.scenarios.devices).map((name, index): [string, Check<'scenarios'>] => [
      `device ${index + 1}`,
      (workspace) => examine(namedDevices([name], workspace)[0] as Device, workspace),
    ]),
  );
}

async function examine(device: Device, workspace: Workspace<'scenarios'>): Promise<Diagnosis> {
  const { name, address, group, platform } = device;
  const warnings: Text[] = [];
  const fault = await withBroker([device], { workspace, warn: (text) => warnings.push(text) }, async (broker) =>
    (await lease(broker, group)).release(),
  );
  if (fault) throw new UserError(fault.message, fault.remedy);
  if (warnings[0]) return warning(warnings[0], say.doctor.closeSession);
  return ok(say.doctor.opensSession(name, address, group, platform.driver === 'app'));
}

// Devices in the settings, and the features that are played on them.
import { z } from 'zod';
import { say } from '../language/say.js';
import { issueMessage } from './issue-messages.js';

const text = z.string().trim().min(1);
const DEVICE_NAME = /^(?!all$)[^,\s]([^,]{0,58}[^,\s])?$/;

const device = z.strictObject({
  url: text.describe('The WebDriver server, as http://127.0.0.1:4723. ${NAME} stands for a variable of .env.'),
  capabilities: z
    .union([text, z.record(z.string(), z.unknown())], issueMessage(say.settings.notCapabilities))
    .default({})
    .describe('What the session asks for, or the path of a JSON file with that. ${NAME} works here too.'),
  sessions: z.int().min(1).max(99).default(1).describe('How many sessions it takes at once, if it is a grid.'),
});

export type DeviceSettings = z.infer<typeof device>;

export const NEEDS_TARGET_OR_DEVICES = issueMessage(say.settings.needsTargetOrDevices);

export const devicesSchema = z
  .record(z.string(), device)
  .refine((all) => Object.keys(all).length <= 100, issueMessage(say.settings.tooManyDevices))
  .refine((all) => Object.keys(all).every((name) => DEVICE_NAME.test(name)), issueMessage(say.settings.badDeviceName))
  .default({})
  .describe('Phones and browsers behind WebDriver servers, by name.');

export const deviceNames = z.array(text).min(1).max(100).describe('Names from scenarios.devices, or "all".');

interface Configured {
  targets: unknown[];
  scenarios: { features: (string | { path: string; target?: string; devices?: string[] })[] };
}

/** Features that one run spreads over the same devices. */
export interface DeviceSuite {
  /** As "pixel, iphone", or "dist on safari". */
  name: string;
  /** A native app has none. */
  target?: string;
  devices: string[];
  paths: string[];
}

export function deviceSuitesOf({ scenarios }: Configured): DeviceSuite[] {
  const suites = new Map<string, DeviceSuite>();
  for (const entry of scenarios.features) {
    if (typeof entry === 'string' || !entry.devices) continue;
    const { path, target, devices } = entry;
    const name = `${target ? `${target} on ` : ''}${devices.map((one) => (one === 'all' ? 'all devices' : one)).join(', ')}`;
    suites.set(name, { name, target, devices, paths: [...(suites.get(name)?.paths ?? []), path] });
  }
  return [...suites.values()];
}

/** Whether a run checks what exists, and builds nothing. */
export function isWatching(settings: Configured): boolean {
  return settings.targets.length > 0 || deviceSuitesOf(settings).length > 0;
}

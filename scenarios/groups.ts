// Which scenarios run where. Each runs once in every group of like devices that it is meant for.
import { UserError } from '../config/errors.js';
import { say } from '../language/say.js';
import type { Device } from './devices/device.js';
import type { Feature } from './gherkin/feature.js';
import type { Step } from './steps/bind.js';
import { CHROMIUM, isMeantFor, requireSupport, type Platform } from './steps/platforms.js';

export interface Group {
  name: string;
  platform: Platform;
  /** Empty for Cyclegate's own browser. */
  devices: Device[];
  features: Feature<Step>[];
}

/** Only groups that have work. Throws for a step that its platform cannot take, and if no scenario is left. */
export function groupsOf(
  features: Feature<Step>[],
  devices: Device[] | undefined,
): { groups: Group[]; leftOut: number } {
  const kinds = new Map(devices?.map(({ group, platform }) => [group, platform]) ?? [['Chromium', CHROMIUM]]);
  const all = [...kinds].map(([name, platform]): Group => {
    const alike = devices?.filter(({ group }) => group === name) ?? [];
    requireSupport(features, platform, alike.map((device) => device.name).join(', ') || name);
    const meant = features.flatMap((feature) => {
      const scenarios = feature.scenarios.filter((scenario) => isMeantFor(scenario, platform));
      return scenarios.length > 0 ? { ...feature, scenarios } : [];
    });
    return { name, platform, devices: alike, features: meant };
  });
  const groups = all.filter((group) => group.features.length > 0);
  const leftOut = features
    .flatMap(({ scenarios }) => scenarios)
    .filter((scenario) => !all.some(({ platform }) => isMeantFor(scenario, platform))).length;
  if (groups.length > 0) return { groups, leftOut };
  const platforms = [...new Set(all.map(({ platform }) => platform.name))].join(' or ');
  throw new UserError(say.scenarios.noneForPlatform(platforms, leftOut), say.scenarios.nameDevice);
}

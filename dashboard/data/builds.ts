import { resolve } from 'node:path';
import { deviceSuitesOf } from '../../config/device-settings.js';
import { chooseFrom, UserError } from '../../config/errors.js';
import { isUrl } from '../../config/target-settings.js';
import { mask } from '../../config/secrets.js';
import type { Settings } from '../../config/settings.js';
import { cut, oneLine } from '../../config/text.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';

/** The settings that make up the list of builds. */
export type BuildKeys = 'builds' | 'scenarios' | 'targets';

export type CheckKind = 'qa' | 'scenarios';

export interface Build {
  /** Free of secrets, since it goes into pages and command lines. */
  name: string;
  /** As the settings spell it. A native app has none. */
  target?: string;
  /** A URL, or a full path. */
  address?: string;
  features: string[];
  /** With these it has only scenarios, since the gate needs its own browser. */
  devices?: string[];
}

/** All that may be checked from the dashboard: the builds of the settings, then what is watched. */
export function buildsOf({ root, settings, secrets }: Workspace<BuildKeys>): Build[] {
  const featuresFor = (target: string | undefined) =>
    settings.scenarios.features.flatMap((entry) =>
      typeof entry === 'string' ? entry : !entry.devices && entry.target === target ? entry.path : [],
    );
  const watched = settings.targets
    .filter(({ target }) => !settings.builds.some((build) => build.target === target && !build.devices))
    .map(({ target }) => ({ name: target, target }));
  const onDevices = deviceSuitesOf(settings).map(({ paths, ...suite }) => ({ ...suite, features: paths }));
  const all: Settings['builds'] = [...settings.builds, ...watched, ...onDevices];
  const taken = new Set<string>();
  return all.map(({ name: written, target, features = featuresFor(target), devices }) => {
    // Two addresses may differ in nothing but their logins.
    let name = mask(written, secrets);
    for (let count = 2; taken.has(name); count++) name = `${mask(written, secrets)} (${count})`;
    taken.add(name);
    return { name, target, address: target && (isUrl(target) ? target : resolve(root, target)), features, devices };
  });
}

export function findBuild(workspace: Workspace<BuildKeys>, name: string, kind: CheckKind): Build {
  const builds = buildsOf(workspace);
  const build = builds.find((one) => one.name === name);
  if (!build)
    throw new UserError(
      say.requests.noSuchBuild(cut(oneLine(name), 80)),
      builds.length > 0 ? chooseFrom(builds.map((one) => one.name)) : say.requests.addBuild,
    );
  if (kind === 'scenarios' && build.features.length === 0)
    throw new UserError(say.requests.buildHasNoScenarios(name), say.requests.nameFeatures);
  if (kind === 'qa' && build.devices)
    throw new UserError(say.requests.buildOnDevices(name), say.requests.addScenariosFlag);
  return build;
}

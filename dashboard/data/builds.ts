import { resolve } from 'node:path';
import { UserError } from '../../config/errors.js';
import { isUrl } from '../../config/target-settings.js';
import { mask } from '../../config/secrets.js';
import { cut, oneLine } from '../../config/text.js';
import type { Workspace } from '../../config/workspace.js';

export type CheckKind = 'qa' | 'scenarios';

export interface Build {
  /** Free of secrets, since it goes into pages and command lines. */
  name: string;
  /** As the settings spell it. */
  target: string;
  /** A URL, or a full path. */
  address: string;
  features: string[];
}

/** All that may be checked from the dashboard: the builds of the settings, then the watched targets. */
export function buildsOf({ root, settings, secrets }: Workspace): Build[] {
  const featuresFor = (target: string) =>
    settings.scenarios.features.flatMap((entry) =>
      typeof entry === 'string' ? entry : entry.target === target ? entry.path : [],
    );
  const watched = settings.targets
    .filter(({ target }) => !settings.builds.some((build) => build.target === target))
    .map(({ target }) => ({ name: target, target, features: undefined }));
  const taken = new Set<string>();
  return [...settings.builds, ...watched].map(({ name: written, target, features = featuresFor(target) }) => {
    // Two addresses may differ in nothing but their logins.
    let name = mask(written, secrets);
    for (let count = 2; taken.has(name); count++) name = `${mask(written, secrets)} (${count})`;
    taken.add(name);
    return { name, target, address: isUrl(target) ? target : resolve(root, target), features };
  });
}

export function findBuild(workspace: Workspace, name: string, kind: CheckKind): Build {
  const builds = buildsOf(workspace);
  const build = builds.find((one) => one.name === name);
  if (!build)
    throw new UserError(
      `The settings name no build "${cut(oneLine(name), 80)}".`,
      builds.length > 0
        ? `Choose from: ${builds.map((one) => one.name).join(', ')}.`
        : 'Add one to cyclegate.config.json, as "builds": [{"name": "staging", "target": "http://localhost:5173"}].',
    );
  if (kind === 'scenarios' && build.features.length === 0)
    throw new UserError(`The build "${name}" has no scenarios.`, 'Name their files or folders in its "features".');
  return build;
}

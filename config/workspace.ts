import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { say } from '../language/say.js';
import { grantedVariables } from './agent-settings.js';
import { readEndpoint } from './endpoint.js';
import { readEnvFile, withoutBlanks, type Env } from './env.js';
import { UserError } from './errors.js';
import { findSecrets, maskable, type Secret } from './secrets.js';
import { parseSettings, readSettingsFile } from './settings-file.js';
import { settingsSchema, type Settings } from './settings.js';
import { skimUserFile } from './user-file.js';

/**
 * Plain data, so that the wrapper can hand it to the pipeline.
 * Whoever takes one names the settings that it reads, as in `Workspace<'site' | 'language'>`, and sees no others.
 */
export interface Workspace<Reads extends keyof Settings = never> {
  root: string;
  paths: { settings: string; env: string; site: string; memory: string; logs: string };
  settings: Pick<Settings, Reads>;
  /** The process's variables over those of .env. They stay out of process.env, so no child inherits a secret by chance. */
  env: Env;
  secrets: Secret[];
}

/** For a command or a run, which hands each of its parts what that reads. */
export type WholeWorkspace = Workspace<keyof Settings>;

const SETTINGS_FILE = 'cyclegate.config.json';

export function openWorkspace(folder = '.', inherited = process.env): WholeWorkspace {
  const { workspace, fault } = salvageWorkspace(folder, inherited);
  if (fault) throw fault;
  return workspace;
}

/** Never throws: what cannot be read falls back to its default, so that the fault itself can be reported. */
export function salvageWorkspace(folder = '.', inherited = process.env): { workspace: WholeWorkspace; fault?: Error } {
  const root = resolve(folder);
  const files = { settings: join(root, SETTINGS_FILE), env: join(root, '.env') };
  let fault: Error | undefined;
  function attempt<T>(read: () => T, fallback: () => T): T {
    try {
      return read();
    } catch (error) {
      fault ??= error as Error;
      return fallback();
    }
  }

  const fromFile = attempt(
    () => readEnvFile(files.env),
    // The alert about a badly saved .env needs the token in it.
    () =>
      attempt(
        () => readEnvFile(files.env, skimUserFile),
        () => ({}),
      ),
  );
  const content = attempt(
    () => readSettingsFile(files.settings),
    // The alert about a file that cannot be parsed should still be in its language.
    () => ({
      language: /"language"\s*:\s*"(\w+)"/.exec(
        attempt(
          () => skimUserFile(files.settings),
          () => '',
        ) ?? '',
      )?.[1],
    }),
  );
  const settings = attempt(
    () => parseSettings(content, files.settings),
    () => soundPartOf(content),
  );
  const fromProcess = withoutBlanks(inherited);
  const granted = grantedVariables(settings);
  const forAgent = Object.entries(fromProcess).filter(([name]) => granted.includes(name));
  const env = { ...fromFile, ...fromProcess };
  const secrets = findSecrets({ ...Object.fromEntries(forAgent), ...fromFile }, fromProcess);
  const workspace = {
    root,
    paths: { ...files, site: resolve(root, settings.site.dir), memory: join(root, 'memory'), logs: join(root, 'logs') },
    settings,
    env,
    secrets: maskable([...secrets, ...keysOfDevices(settings, root, env)]),
  };
  return { workspace, fault };
}

/** For what runs unattended: started in the wrong folder, it must not look like success. */
export function requireSettingsFile({ root, paths }: Workspace): void {
  if (existsSync(paths.settings)) return;
  throw new UserError(say.errors.noSettings(SETTINGS_FILE, root), say.errors.nameWorkspace);
}

/** A device that cannot be read stops only what uses it. */
function keysOfDevices({ scenarios }: Settings, root: string, env: Env): Secret[] {
  return Object.values(scenarios.devices).flatMap((device) => {
    try {
      return readEndpoint(device, root, env).secrets;
    } catch {
      return [];
    }
  });
}

function soundPartOf(content: unknown): Settings {
  const sound = Object.entries((content ?? {}) as Record<string, unknown>).filter(
    ([key, value]) => settingsSchema.safeParse({ [key]: value }).success,
  );
  return settingsSchema.parse(Object.fromEntries(sound));
}

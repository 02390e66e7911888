// Saved logins: cookies and local storage, in memory/logins/ or in a file that Playwright wrote.
import { join, resolve } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import { z } from 'zod';
import { UserError } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import type { StorageState } from '../gate/session/state.js';
import { say } from '../language/say.js';
import { appendLine, writeAtomically } from '../store/files.js';
import { hasLine } from '../store/lines.js';
import { readBytes, readRecord, serialize } from '../store/records.js';
import { rescueIfUnreadable } from '../store/unreadable.js';
import type { Plan } from './worker/plan.js';

type State = Awaited<ReturnType<BrowserContext['storageState']>>;
type Places = Pick<Plan, 'loginFolder' | 'loginFiles'>;

const loginSchema = z.object({
  /** The target that it was saved on. A folder is served on another port each time. */
  savedOn: z.string().optional(),
  cookies: z.array(z.looseObject({})),
  origins: z.array(z.looseObject({ origin: z.string() })),
});

export function loginPlacesOf({ root, paths, settings }: Workspace<'scenarios'>): Places {
  const files = Object.entries(settings.scenarios.logins).map(([name, path]) => [name, resolve(root, path)] as const);
  return { loginFolder: join(paths.memory, 'logins'), loginFiles: Object.fromEntries(files) };
}

export function loginFileOf(name: string, places: Places): string {
  return Object.hasOwn(places.loginFiles, name) ? (places.loginFiles[name] as string) : pathOf(name, places);
}

function pathOf(name: string, { loginFolder }: Places): string {
  const safe = name.replace(/[^\p{L}\d_-]/gu, (sign) => `%${sign.codePointAt(0)?.toString(16)}`);
  return join(loginFolder, `${safe.slice(0, 60)}.json`);
}

export function saveLogin(name: string, state: State | StorageState, plan: Places & Partial<Pick<Plan, 'url'>>): void {
  // A login must not be committed with the heals beside it.
  const ignoreFile = join(plan.loginFolder, '.gitignore');
  if (!hasLine(readBytes(ignoreFile), '*')) appendLine(ignoreFile, '*');
  // A storage state without a format is one that a person put there. It holds secrets, so it stays in this folder.
  rescueIfUnreadable(
    pathOf(name, plan),
    loginSchema.extend({ format: z.number() }),
    join(plan.loginFolder, 'replaced'),
  );
  writeAtomically(
    pathOf(name, plan),
    `${serialize({ savedOn: plan.url && new URL(plan.url).origin, ...state })}\n`,
    0o600,
  );
}

export function readLogin(name: string, plan: Places & Pick<Plan, 'url'>): State {
  const path = loginFileOf(name, plan);
  const login = readRecord(path, loginSchema);
  if (!login) throw new UserError(say.logins.noSavedLogin(name, path), say.logins.saveLogin(name));
  const target = new URL(plan.url);
  const hasMoved = (origin: string) => origin === login.savedOn && new URL(origin).hostname === target.hostname;
  const origins = login.origins.map((stored) =>
    hasMoved(stored.origin) ? { ...stored, origin: target.origin } : stored,
  );
  return { cookies: login.cookies, origins } as unknown as State;
}

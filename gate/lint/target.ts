import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../config/errors.js';
import { isUrl } from '../../config/target-settings.js';
import { settingsFor } from '../../config/target-settings.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';
import type { Finding } from '../findings.js';
import { fault } from './fault.js';
import { lintFile, lintPage } from './index.js';
import { readPage } from './page.js';

/** Lints a folder or an HTML file on disk. */
export function lintTarget(target: string, workspace: Workspace<'gate' | 'lint' | 'targets'>): Finding[] {
  const { settings, secrets } = workspace;
  const options = { allowHosts: settingsFor(workspace, target).allowHosts, secrets };
  if (isUrl(target)) throw new UserError(say.lint.isUrl(target), say.lint.nameFolder);
  const stats = statSync(target, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return lintPage(readPage(target, settings.lint), options);
  if (!stats?.isFile() || !/\.html?$/i.test(target)) {
    throw new UserError(say.lint.badTarget(target, Boolean(stats)), say.lint.nameTarget);
  }

  const { maxBytes } = settings.lint;
  const oversized = new Set<string>();
  const findings = lintFile(basename(target), read, options);
  const tooLarge = [...oversized].map((file) => fault('limit', say.lint.fileTooLarge(maxBytes), { file }));
  return tooLarge.length > 0 ? tooLarge : findings;

  function read(path: string): Buffer | undefined {
    let place = dirname(target);
    // Name by name, so that case counts on every system and nothing outside the folder is read.
    for (const name of path.split('/')) {
      if (!statSync(place, { throwIfNoEntry: false })?.isDirectory() || !readdirSync(place).includes(name))
        return undefined;
      place = join(place, name);
    }
    const file = statSync(place, { throwIfNoEntry: false });
    if (file?.isFile() && file.size <= maxBytes) return readFileSync(place);
    if (file?.isFile()) oversized.add(path);
    return undefined;
  }
}

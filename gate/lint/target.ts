import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../config/errors.js';
import { isUrl } from '../../config/target-settings.js';
import { settingsFor } from '../../config/target-settings.js';
import type { Workspace } from '../../config/workspace.js';
import type { Finding } from '../findings.js';
import { fault } from './fault.js';
import { lintFile, lintPage } from './index.js';
import { readPage } from './page.js';

/** Lints a folder or an HTML file on disk. */
export function lintTarget(target: string, workspace: Workspace): Finding[] {
  const { settings, secrets } = workspace;
  const options = { allowHosts: settingsFor(workspace, target).allowHosts, secrets };
  if (isUrl(target))
    throw new UserError(
      {
        en: `${target} is a URL, and lint reads files.`,
        ko: `lint는 파일을 읽으므로 URL(${target})은 검사할 수 없습니다.`,
      },
      { en: 'Name its folder, or use "cyclegate qa".', ko: '폴더를 지정하거나 "cyclegate qa"를 쓰세요.' },
    );
  const stats = statSync(target, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return lintPage(readPage(target, settings.lint), options);
  if (!stats?.isFile() || !/\.html?$/i.test(target)) {
    throw new UserError(
      {
        en: `${target} ${stats ? 'is not an HTML file' : 'does not exist'}.`,
        ko: `${target}: ${stats ? 'HTML 파일이 아닙니다' : '그런 경로가 없습니다'}.`,
      },
      {
        en: 'Name a folder that holds index.html, or an HTML file.',
        ko: 'index.html이 있는 폴더나 HTML 파일을 지정하세요.',
      },
    );
  }

  const { maxBytes } = settings.lint;
  const oversized = new Set<string>();
  const findings = lintFile(basename(target), read, options);
  const tooLarge = [...oversized].map((file) =>
    fault(
      'limit',
      {
        en: `It is larger than ${maxBytes} bytes. Shrink it, or raise lint.maxBytes.`,
        ko: `크기가 ${maxBytes}바이트를 넘습니다. 줄이거나 lint.maxBytes 값을 늘리세요.`,
      },
      { file },
    ),
  );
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

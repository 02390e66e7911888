import { unescape } from 'node:querystring';
import { isHostAllowed } from '../../config/gate-settings.js';
import { cut } from '../../config/text.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Finding } from '../findings.js';
import { fault } from './fault.js';
import type { Reference } from './source.js';

/** Stands for wherever the page will be served. The .invalid domain never exists. */
const ORIGIN = 'https://page.invalid';
const FOLDER = '/this-page/';

export interface Folder {
  read(path: string): Buffer | undefined;
  /** The files that are known without being asked for. */
  paths: string[];
}

/** The file that a reference leads to, or what is wrong with it. Neither, for one that needs no check. */
export function follow(
  reference: Reference,
  folder: Folder,
  allowHosts: readonly string[],
): { path?: string; finding?: Finding } {
  const { kind } = reference;
  const shown = `"${cut(reference.url, 120)}"`;
  const url = resolve(reference);
  const missing = (why: Text) => ({
    finding: fault(
      'missing-asset',
      say.lint.badReference(shown, why),
      reference,
      kind === 'optional' ? 'warning' : 'error',
    ),
  });
  if (!url) return missing(say.lint.invalidAddress);
  if (url.protocol === 'file:' || /^[a-z]:$/.test(url.protocol)) return missing(say.lint.localFile);
  if (!/^https?:$/.test(url.protocol) || /^[#?]|^%23/.test(reference.url)) return {};

  if (url.origin !== ORIGIN) {
    if (!['script', 'module', 'style'].includes(kind) || isHostAllowed(url, allowHosts)) return {};
    const message = say.lint.otherHost(shown, url.host);
    return { finding: fault('outside-host', message, reference) };
  }

  // An address from the root passes here. Whether it works depends on where the page is served, which qa knows.
  const isFromRoot = [reference.url, reference.base].some((address) => address?.startsWith('/'));
  if (!url.pathname.startsWith(FOLDER) && !isFromRoot)
    return kind === 'optional' ? {} : missing(say.lint.outsideFolder);
  const wanted = unescape(url.pathname.slice(url.pathname.startsWith(FOLDER) ? FOLDER.length : 1));
  const path = [wanted, `${wanted}index.html`, `${wanted}/index.html`].find((candidate) => folder.read(candidate));
  if (path) return { path };
  const otherCase = folder.paths.find((known) => known.toLowerCase() === wanted.toLowerCase());
  return missing(otherCase ? say.lint.otherCase(otherCase) : say.lint.missingFile);
}

function resolve({ url, file, base = '' }: Reference): URL | undefined {
  try {
    return new URL(url, new URL(base, ORIGIN + FOLDER + file.split('/').map(encodeURIComponent).join('/')));
  } catch {
    return undefined;
  }
}

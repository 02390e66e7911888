// Gives out evidence, and generated pages in a sandbox, at /files/<key>/<place>.
//
// A sandboxed page has no origin, so it sends no cookie for its own scripts and pictures. The key stands in for one.
// It opens a single folder, so the page, which can read its own address, gains nothing by it.
import { createHmac, randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import mime from 'mime';
import type { Workspace } from '../../config/workspace.js';
import { withoutSecrets } from '../../gate/lint/secrets.js';
import { decodePage } from '../../gate/target/charset.js';
import { say } from '../../language/say.js';
import { locateFile, type Place } from '../data/folders.js';
import { isSame } from './guard.js';
import { notFound, Refusal, type Reply } from './reply.js';

/** Without allow-same-origin, allow-popups and allow-top-navigation. */
export const SANDBOX = 'allow-scripts allow-forms allow-modals allow-downloads allow-pointer-lock';
const EVIDENCE = /\.png$|^report\.html$|^run\.log$/;
const MOST_BYTES = 100_000_000;

export class Files {
  private readonly secret = randomBytes(32);

  constructor(private readonly storageScript: string) {}

  /** Good until the dashboard is closed. */
  addressOf(place: Place): string {
    return `/files/${this.keyOf(folderOf(place).folder)}/${place.map(encodeURIComponent).join('/')}`;
  }

  async serve(workspace: Workspace<'gate'>, host: string, [key, ...wanted]: string[]): Promise<Reply> {
    const place = wanted.at(-1) === '' ? [...wanted.slice(0, -1), 'index.html'] : wanted;
    const { folder, isPage } = folderOf(place);
    const name = place.at(-1) ?? '';
    const file = isSame(key, this.keyOf(folder)) && (isPage || EVIDENCE.test(name)) && locateFile(workspace, place);
    if (!file) throw notFound();
    if (file.size > MOST_BYTES) throw new Refusal(413, say.requests.fileTooLarge, say.requests.openFromDisk);

    const [bytes = Buffer.alloc(0)] = withoutSecrets(
      new Map([[name, await readFile(file.path)]]),
      workspace.secrets,
    ).values();
    const type = mime.getType(name) ?? 'application/octet-stream';
    // A policy cannot spell an IPv6 address. There, the guard alone keeps the page from the routes.
    const own = /^[a-z\d.:-]+$/i.test(host) ? `${host}${this.addressOf([...folder, ''])}` : "'self'";
    const policy = isPage ? policyForPage(own, workspace.settings.gate.allowHosts) : POLICY_FOR_EVIDENCE;
    return {
      type,
      body: isPage && type === 'text/html' ? withScript(decodePage(bytes), this.storageScript) : bytes,
      headers: {
        'content-security-policy': `${policy}; frame-ancestors 'self'`,
        'referrer-policy': 'no-referrer',
        // To a page without an origin, even its own modules, fonts and data are foreign.
        ...(isPage && { 'access-control-allow-origin': '*', 'cross-origin-resource-policy': 'cross-origin' }),
      },
    };
  }

  private keyOf(folder: Place): string {
    return createHmac('sha256', this.secret).update(JSON.stringify(folder)).digest('hex').slice(0, 32);
  }
}

/** site/<page>, logs/<run>/page and logs/<run>/repair-<n>/page hold a generated page. The rest of a run is evidence. */
function folderOf(place: Place): { folder: Place; isPage: boolean } {
  if (place[0] === 'site') return { folder: place.slice(0, 2), isPage: true };
  const depth = /^repair-\d+$/.test(place[2] ?? '') ? 3 : 2;
  const isPage = place[depth] === 'page';
  return { folder: place.slice(0, isPage ? depth + 1 : 2), isPage };
}

/** Cyclegate wrote these itself. They run no script and load nothing. */
const POLICY_FOR_EVIDENCE = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'";

/** As a header, it holds in a tab of its own too. The page may load from its folder, and from where the gate let it. */
function policyForPage(own: string, allowHosts: string[]): string {
  const hosts = allowHosts.filter((host) => /^[\w.*:-]+$/.test(host)).map((host) => `https://${host}`);
  const sources = [own, ...hosts, 'data:', 'blob:', "'unsafe-inline'", "'unsafe-eval'"];
  return `sandbox ${SANDBOX}; default-src ${sources.join(' ')}; form-action ${own}`;
}

/** After the doctype, which must come first, and before any script of the page. */
function withScript(html: string, script: string): string {
  const [start = ''] = /^(?:\s|<!--(?:(?!-->)[^])*-->)*<!doctype[^>]*>/i.exec(html.slice(0, 10_000)) ?? [];
  return `${start}<script>${script}</script>${html.slice(start.length)}`;
}

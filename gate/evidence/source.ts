// Where in the page's own files a fault lies.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Suspicion } from '../checks/check.js';
import { escapeRegExp } from '../record/text.js';
import type { Exploration } from '../record/trail.js';
import type { Site } from '../target/site.js';

const CONTEXT_LINES = 3;
const LONGEST_LINE = 200;

export interface SourceExcerpt {
  /** Relative to the page's folder, or a whole URL for a running app. */
  file: string;
  line: number;
  /** The lines around it. Empty if the file is not at hand. */
  lines: { number: number; text: string }[];
}

export async function sourceOf(
  suspicion: Suspicion,
  pageUrl: string,
  site: Site,
  { documents }: Exploration,
): Promise<SourceExcerpt | undefined> {
  const url = (suspicion.place?.url ?? pageUrl).split('#')[0] ?? '';
  const isOwn = site.folder !== undefined && url.startsWith(site.scope);
  const file = isOwn ? fileOf(url, site) : (url.split('?')[0] ?? '');
  // A script can give itself any address, so only what looks like a file within the folder is read.
  const isReadable = isOwn && !/(^|[/\\])\./.test(file);
  const text =
    documents.get(url) ?? (isReadable ? await readFile(join(site.folder ?? '', file), 'utf8').catch(() => '') : '');
  const lines = text.split(/\r\n?|\n/);
  const line = suspicion.place?.line ?? lineOfElement(suspicion, lines);
  if (!line) return undefined;
  const around = lines.map((one, index) => ({ number: index + 1, text: one.slice(0, LONGEST_LINE) }));
  return { file, line, lines: text ? around.slice(Math.max(0, line - 1 - CONTEXT_LINES), line + CONTEXT_LINES) : [] };
}

function fileOf(url: string, { scope }: Site): string {
  const path = url.slice(scope.length).split('?')[0] ?? '';
  const named = path === '' || path.endsWith('/') ? `${path}index.html` : path;
  try {
    return decodeURIComponent(named);
  } catch {
    return named;
  }
}

/** The line that writes the element or names the missing thing, if just one does. */
function lineOfElement({ element, rule, id }: Suspicion, lines: string[]): number | undefined {
  const elementId = /#([\w-]+)$/.exec(element?.path.at(-1) ?? '')?.[1];
  const patterns = [
    (rule === 'resource' || rule === 'font') && escapeRegExp(id.split('/').at(-1) ?? id),
    elementId && `\\bid=["']?${elementId}["'\\s>]`,
    element?.name && `>\\s*${escapeRegExp(element.name)}\\s*<`,
  ];
  for (const pattern of patterns) {
    const hits = pattern ? lines.flatMap((line, index) => (new RegExp(pattern).test(line) ? [index + 1] : [])) : [];
    if (hits.length === 1 || (hits.length > 1 && rule === 'font')) return hits[0];
  }
  return undefined;
}

// Where in the page's own files a fault lies.
import { escapeRegExp } from '../record/text.js';
import type { Exploration } from '../record/trail.js';
import type { Sighting } from '../rules/shared/rule.js';
import type { Site } from '../target/site.js';
import { firstOwnPlace } from './source-map.js';

const FETCH_PATIENCE_MS = 5000;
const CONTEXT_LINES = 3;
const LONGEST_LINE = 200;

export interface SourceExcerpt {
  /** Relative to the page's folder, or a whole URL for a running app. */
  file: string;
  line: number;
  /** The lines around it. Empty if the file is not at hand. */
  lines: { number: number; text: string }[];
}

export type SourceFinder = (sighting: Sighting) => Promise<SourceExcerpt | undefined>;

export function sourceFinder(site: Site, { documents }: Exploration): SourceFinder {
  const isInFolder = (url: string): boolean => site.folder !== undefined && url.startsWith(site.scope);
  // A script can give itself any address, so only the site itself is asked. Its server gives out no hidden file.
  const read = async (url: string): Promise<string | undefined> => {
    if (documents.has(url) || !url.startsWith(`${new URL(site.url).origin}/`)) return documents.get(url);
    const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(FETCH_PATIENCE_MS) }).catch(
      () => undefined,
    );
    return response?.ok ? response.text().catch(() => undefined) : undefined;
  };
  return async (sighting) => {
    const {
      suspicion: { place, callers = [], step },
      trail,
    } = sighting;
    const original = place && (await firstOwnPlace([place, ...callers], read));
    if (original) return excerptOf(original.file, original.line, original.text);
    // The address of a single-page app moves on, and its document stays.
    const loaded = trail.steps.slice(0, step + 1).findLast((one) => one.loaded);
    const url = (place?.url ?? loaded?.view.url ?? '').split('#')[0] ?? '';
    const text = place ? await read(url) : documents.get(url);
    const line = place?.line ?? lineOfElement(sighting, linesOf(text));
    return line ? excerptOf(isInFolder(url) ? fileOf(url, site) : (url.split('?')[0] ?? ''), line, text) : undefined;
  };
}

function excerptOf(file: string, line: number, text: string | undefined): SourceExcerpt {
  const lines = linesOf(text).map((one, index) => ({ number: index + 1, text: one.slice(0, LONGEST_LINE) }));
  return { file, line, lines: lines.slice(Math.max(0, line - 1 - CONTEXT_LINES), line + CONTEXT_LINES) };
}

function linesOf(text: string | undefined): string[] {
  return text?.split(/\r\n?|\n/) ?? [];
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
function lineOfElement(
  { rule: { name: rule }, suspicion: { element, id } }: Sighting,
  lines: string[],
): number | undefined {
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

// The published pages, from the site's own catalog.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { maskAll } from '../../config/secrets.js';
import type { Workspace } from '../../config/workspace.js';
import type { Text } from '../../language/text.js';
import { addressOf } from '../../publish/address.js';
import { CATALOG, parseCatalog } from '../../publish/catalog.js';
import { readText } from '../../store/records.js';
import type { SitePage } from '../../store/run-record.js';
import { exhibitsOf, ifKept } from './evidence.js';
import { readRuns } from './runs.js';
import { orElse, orProblem } from './tolerance.js';

const PER_SHEET = 24;

export type Gallery = ReturnType<typeof readGallery>;
export type PageDetail = NonNullable<ReturnType<typeof readPage>>;

export function readGallery(workspace: Workspace, search: string, wantedSheet: number) {
  const problems: Text[] = [];
  const all = orProblem([], problems, () => readCatalog(workspace));
  const plain = (text: string) => text.normalize('NFC').toLowerCase();
  // What is searched is what is shown, or the search would give away a secret letter by letter.
  const matches = (search ? maskAll(all, workspace.secrets) : all).filter(({ date, title, summary }) =>
    plain(`${date} ${title} ${summary}`).includes(plain(search)),
  );
  const sheets = Math.max(1, Math.ceil(matches.length / PER_SHEET));
  const sheet = Math.min(wantedSheet, sheets);
  const runIds = publishersIn(workspace);
  const pages = matches
    .slice((sheet - 1) * PER_SHEET, sheet * PER_SHEET)
    .map((page) => ({ ...page, picture: exhibitsOf(workspace, runIds.get(page.folder) ?? '').at(-1)?.phone }));
  return { total: all.length, found: matches.length, search, sheet, sheets, pages, problems };
}

export function readPage(workspace: Workspace<'site'>, folder: string) {
  const page = orElse([], () => readCatalog(workspace)).find((one) => one.folder === folder);
  if (!page) return undefined;
  return {
    ...page,
    file: ifKept(workspace, ['site', folder, 'index.html']),
    address: workspace.settings.site.url && addressOf(workspace, folder),
    runId: publishersIn(workspace).get(folder),
  };
}

/** Newest first, without those that the user has removed. */
function readCatalog({ paths }: Workspace): SitePage[] {
  const file = join(paths.site, CATALOG);
  const kept = new Set(orElse([], () => readdirSync(paths.site)));
  return parseCatalog(readText(file), file)
    .filter(({ folder }) => kept.has(folder))
    .sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date))
    .reverse();
}

function publishersIn(workspace: Workspace): Map<string, string> {
  return new Map(readRuns(workspace).history.flatMap(({ page, runId }) => (page ? [[page.folder, runId]] : [])));
}

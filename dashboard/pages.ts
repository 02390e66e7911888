// The pages, by their address. Each is read as plain data, masked, and only then drawn.
import { isDay } from '../config/calendar.js';
import { maskAll } from '../config/secrets.js';
import type { Workspace } from '../config/workspace.js';
import { inLanguage } from '../language/translations.js';
import { buildsOf, type BuildKeys } from './data/builds.js';
import { readChecks } from './data/checks.js';
import { readMemory } from './data/memory.js';
import { readDay, readOverview } from './data/overview.js';
import { readGallery, readPage } from './data/pages.js';
import { readRun } from './data/run.js';
import { buildsPage } from './views/builds.js';
import { dayPage } from './views/day.js';
import type { Page } from './views/layout.js';
import { memoryPage } from './views/memory.js';
import { overviewPage } from './views/overview.js';
import { galleryPage, viewerPage } from './views/pages.js';
import { runPage } from './views/run.js';
import type { Scene } from './views/scene.js';

const RECENT_CHECKS = 30;

export function pageAt(
  names: string[],
  query: URLSearchParams,
  workspace: Workspace<BuildKeys | 'schedule' | 'site'>,
  scene: Scene,
): Page | undefined {
  const draw = <Data>(view: (data: Data, scene: Scene) => Page, data: Data | undefined) =>
    data === undefined ? undefined : view(inLanguage(maskAll(data, workspace.secrets), scene.language), scene);
  const [section, item, ...more] = names;
  if (more.length > 0) return undefined;

  switch (item ? `${section}/*` : section) {
    case '': {
      const month = query.get('month') ?? '';
      return draw(overviewPage, readOverview(workspace, isDay(`${month}-01`) ? month : undefined));
    }
    case 'days/*':
      return draw(dayPage, item && isDay(item) ? readDay(workspace, item) : undefined);
    case 'runs/*':
      return draw(runPage, readRun(workspace, item ?? ''));
    case 'builds':
      return draw(buildsPage, { builds: buildsOf(workspace), checks: readChecks(workspace, RECENT_CHECKS) });
    case 'pages': {
      const sheet = Math.max(1, Math.floor(Number(query.get('sheet'))) || 1);
      return draw(galleryPage, readGallery(workspace, (query.get('search') ?? '').trim(), sheet));
    }
    case 'pages/*':
      return draw(viewerPage, readPage(workspace, item ?? ''));
    case 'memory':
      return draw(memoryPage, readMemory(workspace));
  }
}

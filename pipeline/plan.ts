import { basename } from 'node:path';
import type { AlertKeys } from '../alerts/wording.js';
import { isWatching } from '../config/device-settings.js';
import { textOf } from '../config/errors.js';
import { type Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { readSite, type SiteContent } from '../publish/catalog.js';
import { Git } from '../publish/git.js';
import { push } from '../publish/remote.js';
import { isRepository, requireIdle } from '../publish/repository.js';
import { PageChanged, settleWaitingPages } from '../publish/settle.js';
import { commit, finishCommit } from '../stages/commit.js';
import { generate } from '../stages/generate.js';
import { lint } from '../stages/lint.js';
import { announceLate } from '../stages/notify.js';
import { pick } from '../stages/pick.js';
import { qa } from '../stages/qa.js';
import { recall } from '../stages/recall.js';
import { review } from '../stages/review.js';
import { adopt, lintAgain, restore } from '../stages/continuation.js';
import type { AnyStage } from '../stages/stage.js';
import { walkthrough } from '../stages/walkthrough.js';
import { watch } from '../stages/watch.js';
import type { Emit } from '../store/events.js';
import { readHistory } from '../store/history.js';
import type { Job, Continuation } from '../store/job.js';
import { untoldChanges } from '../store/left-alone.js';
import type { SitePage } from '../store/run-record.js';
import { waitingPages } from '../store/unfinished.js';

const NO_SITE: SiteContent = { pages: [], names: new Set() };

export interface Plan {
  site: SiteContent;
  /** These bring a page into being. */
  make: AnyStage[];
  /** These judge it. If they fail, it may be repaired. */
  check: AnyStage[];
  finish: AnyStage[];
}

/** Chooses the run's stages. It throws if the site could take no commit, before an agent is paid for one. */
export async function plan({ workspace, start, force, continuation }: Job, emit: Emit): Promise<Plan | { skip: Text }> {
  if (isWatching(workspace.settings) && !continuation) return only(watch);
  const advice = [
    ...(workspace.settings.review ? [review] : []),
    ...(workspace.settings.walkthrough ? [walkthrough] : []),
  ];
  const git = new Git(workspace);
  if (start.dryRun)
    return { ...building(continuation), finish: advice, site: await readSite(git).catch(() => NO_SITE) };

  // A sample page does not use up a real agent's day.
  const usesUpTheDay = ({ date, agent }: SitePage) =>
    !force && date === start.date && (agent !== 'sample' || start.agent === 'sample');
  strikeOffAnnounced(workspace);
  const waiting = await settleWaitingPages(git);
  const own = waiting.findLast(({ page }) => usesUpTheDay(page));
  if (own) {
    emit({ type: 'note', text: say.cycle.alreadyCommitted(own.page.folder) });
    return only(finishCommit(own.page));
  }
  if (waiting.length > 0) await releaseEarlierPages(git, workspace, emit);

  const site = await readSite(git);
  const published = site.pages.find(usesUpTheDay);
  if (published && isChanged(git, published)) throw new PageChanged(git, published.folder);
  if (published) return { skip: say.cycle.alreadyPublished(start.date, published.folder) };
  if (isRepository(git)) await requireIdle(git);
  return { ...building(continuation), finish: [...advice, commit], site };
}

function building(continuation: Continuation | undefined): Pick<Plan, 'make' | 'check'> {
  if (continuation?.kind === 'recover') return { make: [restore(continuation)], check: [lintAgain(continuation), qa] };
  return { make: [recall, continuation ? adopt(continuation) : pick, generate], check: [lint, qa] };
}

function only(stage: AnyStage): Plan {
  return { make: [], check: [], finish: [stage], site: NO_SITE };
}

/** A skipped run has no message, and the day's page must not be given up in silence. */
function isChanged({ workspace }: Git, { folder }: SitePage): boolean {
  return untoldChanges(workspace)
    .all()
    .some(({ kind, path }) => kind === 'page-changed' && basename(path) === folder);
}

/** A run can die between recording its page and striking it off the waiting list. */
function strikeOffAnnounced(workspace: Workspace): void {
  const waiting = waitingPages(workspace).all();
  const history = waiting.length > 0 ? readHistory(workspace) : [];
  for (const { runId, page } of waiting) {
    const own = history.findIndex((record) => record.runId === runId);
    if (history.slice(Math.max(0, own)).some((record) => record.page?.folder === page.folder))
      waitingPages(workspace).remove(runId);
  }
}

async function releaseEarlierPages(git: Git, workspace: Workspace<AlertKeys | 'site'>, emit: Emit): Promise<void> {
  try {
    if (workspace.settings.site.push) await push(git);
    // The push may have merged in what others did to them.
    for (const page of await settleWaitingPages(git)) announceLate(workspace, page, emit);
  } catch (error) {
    emit({ type: 'warning', text: say.cycle.earlierPageWaits(textOf(error)) });
  }
}

import { addressOf } from '../publish/address.js';
import { commitPage } from '../publish/commit.js';
import { Git, GitSilence } from '../publish/git.js';
import { catchUp, push } from '../publish/remote.js';
import { ensureRepository, requireIdle } from '../publish/repository.js';
import { PageChanged, settleWaitingPages } from '../publish/settle.js';
import type { SitePage } from '../store/run-record.js';
import { need, type Stage, type StageResult } from './stage.js';

export const commit: Stage<'language' | 'name' | 'schedule' | 'site'> = {
  name: 'commit',
  async run(run) {
    const git = new Git(run.workspace);
    await ensureRepository(git);
    await requireIdle(git);
    // A remote that fails must not cost the page: it is committed anyway, and waits.
    const remoteFault = run.workspace.settings.site.push
      ? await catchUp(git).catch((error: unknown) => error)
      : undefined;

    const { title, summary } = need(run, 'idea');
    const wanted = { date: run.date, folder: need(run, 'folder'), title, summary, agent: run.agent };
    const { page } = await commitPage(git, run.runId, wanted, need(run, 'files'));
    if (remoteFault instanceof GitSilence) throw remoteFault;
    return release(git, page);
  },
};

/** The rest of the commit stage, for a page that an earlier run committed. */
export function finishCommit(page: SitePage): Stage<'language' | 'name' | 'schedule' | 'site'> {
  return { name: 'commit', run: ({ workspace }) => release(new Git(workspace), page) };
}

async function release(git: Git, page: SitePage): Promise<StageResult> {
  if (git.workspace.settings.site.push) await push(git);
  // A push may merge in what others did to a page. Those that still wait after this are announced.
  const unchanged = await settleWaitingPages(git);
  if (!unchanged.some((waiting) => waiting.page.folder === page.folder)) throw new PageChanged(git, page.folder);
  return { outcome: 'published', page: { ...page, url: addressOf(git.workspace, page.folder) } };
}

import { basePathOf } from '../publish/address.js';
import { keptPageOf } from '../store/logs.js';
import { walkThrough } from '../walkthrough/index.js';
import { advisory } from './advice.js';
import { copyOfPage } from './evidence.js';
import { need } from './stage.js';

const MOST_FINDINGS = 8;

/** A persona pursues what the idea promised, on a page that has passed. Leads that the browser refutes are left out. */
export const walkthrough = advisory('walkthrough', async (run) => {
  const { workspace, author, scratch, emit } = run;
  const { title, summary } = need(run, 'idea');
  const { leads, stopped, report } = await walkThrough({
    agent: author,
    scratch,
    folder: copyOfPage(run),
    goal: `Get all that "${title}" promises: ${summary}`,
    basePath: basePathOf(workspace.settings.site.url, need(run, 'folder')),
    keptAt: keptPageOf(workspace, run.runId),
    reportDir: run.logFolder,
    onProgress: (text) => emit({ type: 'progress', text }),
    onRound: ({ round, action }) => emit({ type: 'note', text: `Round ${round}: ${action}` }),
  });
  if (stopped) emit({ type: 'warning', text: `The walkthrough ended early, which changes no outcome. ${stopped}` });
  emit({ type: 'note', text: `Walkthrough: ${report}` });
  const standing = ['confirmed', 'unverified'].flatMap((status) => leads.filter((lead) => lead.status === status));
  return {
    findings: standing.slice(0, MOST_FINDINGS).map(({ what, status, file, line, steps = [], screenshot }) => ({
      ...{ rule: 'walkthrough', severity: 'warning' as const, message: `${what} (${status})` },
      ...{ steps, file, line, screenshot },
    })),
  };
});

import { say } from '../language/say.js';
import { textsIn, withTranslations } from '../language/translations.js';
import { basePathOf } from '../publish/address.js';
import { keptPageOf } from '../store/logs.js';
import type { RunFinding } from '../store/run-record.js';
import { walkThrough } from '../walkthrough/index.js';
import type { Lead } from '../walkthrough/lead.js';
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
    onRound: ({ round, action }) => emit({ type: 'note', text: say.cycle.round(round, action) }),
  });
  if (stopped) emit({ type: 'warning', text: say.cycle.walkthroughEndedEarly(stopped) });
  emit({ type: 'note', text: say.cycle.walkthrough(report) });
  const standing = ['confirmed', 'unverified'].flatMap((status) => leads.filter((lead) => lead.status === status));
  return { findings: standing.slice(0, MOST_FINDINGS).map(findingOf) };
});

function findingOf(lead: Lead): RunFinding {
  const { what, status, file, line, screenshot } = lead;
  const message = say.cycle.lead(what, status);
  const told = withTranslations({ message, steps: textsIn(lead, 'steps') });
  return { rule: 'walkthrough', severity: 'warning', ...told, file, line, screenshot };
}

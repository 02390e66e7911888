import type { RunDetail } from '../data/run.js';
import { findingsCard, screenshotsCard } from './evidence.js';
import { LOOKS } from './icons.js';
import type { Page } from './layout.js';
import { markup, type Content, type Markup } from './markup.js';
import { backLink, badge, card, dotted, elapsed, hint, notice, orderButton, outsideLink, runAddress } from './parts.js';
import type { Scene } from './scene.js';
import { snapshotsCard } from './snapshots.js';
import { nameOfPhase, timelineCard } from './timeline.js';

type Cycle = NonNullable<RunDetail['cycle']>;

export function runPage(run: RunDetail, scene: Scene): Page {
  const { words, format } = scene;
  const { runId, kind, state, cycle, orders, log } = run;
  const title = run.title || words.untitled;
  const phase = run.phases.findLast((one) => one.state === 'running');
  const body = markup`
    ${cycle ? backLink(`/days/${cycle.date}`, format.fullDay(cycle.date)) : backLink('/builds', words.builds)}
    <header class="heading">
      <div class="grow">
        <div class="headline">
          <h1>${title}</h1>
          <p id="state" role="status">${badge(state, scene)}<span class="unseen">${phase && nameOfPhase(phase, kind, scene)}</span></p>
        </div>
        ${cycle?.idea && markup`<p class="hint">${cycle.idea.summary}</p>`}
      </div>
      <div class="actions" id="actions">
        ${cycle?.page && markup`<a class="button main" href="/pages/${cycle.page.folder}">${words.viewPage}</a>`}
        ${orders.map((order, index) => orderButton(order, scene, { isMain: index === 0 }))}
      </div>
    </header>
    <div class="stack" id="notices">${explanation(run, scene)}</div>
    ${facts(run, scene)}
    <div class="columns reversed">
      ${timelineCard(run, scene)}
      <div class="stack" id="evidence">
        ${findingsCard(run, scene)}
        ${snapshotsCard(run, scene)}
        ${screenshotsCard(run, scene)}
        ${cycle?.repair && repairCard(cycle.repair, scene)}
        ${run.critique && card('critique', words.critique, markup`<p class="written">${run.critique}</p>`)}
        ${cycle?.usage && costCard(cycle.usage, scene)}
        ${cycle?.pick && ideasCard(cycle.pick, scene)}
      </div>
    </div>
    <footer class="hint">
      ${dotted(markup`<code>${runId}</code>`, log && outsideLink(scene.addressOf(log), words.log, scene))}
      ${!log && cycle && state !== 'running' && state !== 'skipped' && hint(words.pruned)}
    </footer>`;
  return { title: `${words.states[state]}: ${title}`, body };
}

/** Why it ended as it did, and what can be done. */
function explanation({ state, cycle, orders, takenUpBy }: RunDetail, scene: Scene): Content {
  const { words } = scene;
  if (state === 'running') return undefined;
  const { stage, exit, reason, diagnosis, idea, freeIdeas, origin } = cycle ?? {};
  const link = (runId: string) => markup`<a href="${runAddress(runId)}">${runId}</a>`;
  const labelled = (label: string, text: Content) => markup`<b>${label}:</b> ${text}`;
  const lines = [
    reason,
    state === 'cut-off' && [words.cutOffHint, ' ', cycle && words.nextRunAnnounces],
    state === 'paused' && [
      words.needsPaid(idea?.paidTech.join(', ') ?? ''),
      ' ',
      freeIdeas?.[0] && words.freeIdea(freeIdeas[0].title),
    ],
    diagnosis && labelled(words.cause, diagnosis.cause),
    diagnosis && labelled(words.action, diagnosis.action),
    origin && labelled(words.takesUp, link(origin)),
    ...takenUpBy.map((runId) => labelled(words.takenUpBy, link(runId))),
    orders.some((order) => 'force' in order && order.force) && words.addsPage,
  ].filter(Boolean);
  const isTrouble = LOOKS[state][1] !== 'good';
  const title = dotted(
    isTrouble && stage ? words.at(words.states[state], stage) : words.states[state],
    exit && words.exit(exit),
  );
  return (
    lines.length > 0 &&
    notice(
      LOOKS[state],
      title,
      lines.map((line) => markup`<p class="written">${line}</p>`),
    )
  );
}

function facts({ kind, state, startedAt, endedAt, target, cycle }: RunDetail, { words, format }: Scene): Markup {
  const ms = Date.parse(endedAt ?? '') - Date.parse(startedAt);
  const usage = cycle?.usage;
  const cost = usage
    ? dotted(usage.usd !== undefined && format.usd(usage.usd), words.tokens(usage.inputTokens + usage.outputTokens))
    : state === 'running'
      ? '–'
      : words.noCost;
  const all: [string, Content][] = [
    [words.started, format.moment(startedAt)],
    [words.took, state === 'running' ? elapsed(startedAt) : ms >= 0 ? format.duration(ms) : '–'],
    cycle
      ? [words.agent, dotted(cycle.watch ? '–' : cycle.agent, cycle.dryRun && words.dryRun)]
      : [words.check, kind === 'qa' ? words.gate : words.scenarios],
    cycle ? [words.cost, cost] : [words.target, target],
  ];
  return markup`<dl class="card facts" id="facts">${all.map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function costCard({ calls }: NonNullable<Cycle['usage']>, { words, format }: Scene): Markup {
  const rows = calls.map(
    ({ task, agent, model, inputTokens, outputTokens, usd }) => markup`<tr>
      <th scope="row">${task} <span class="hint">${model ?? agent}</span></th>
      <td>${format.count(inputTokens)}</td><td>${format.count(outputTokens)}</td><td>${usd === undefined ? '–' : format.usd(usd)}</td>
    </tr>`,
  );
  const columns = [words.task, words.tokensIn, words.tokensOut, words.cost].map(
    (name) => markup`<th scope="col">${name}</th>`,
  );
  return card(
    'cost',
    words.cost,
    markup`<table class="sums"><thead><tr>${columns}</tr></thead><tbody>${rows}</tbody></table>`,
  );
}

function repairCard({ faults, attempts }: NonNullable<Cycle['repair']>, { words, phrases }: Scene): Markup {
  const listed = (some: typeof faults) =>
    some.map(({ rule, message }) => markup`<p class="hint"><code>${rule}</code> ${message}</p>`);
  const items = attempts.map(
    (attempt, index) => markup`<li>
      <p><b>${phrases.repairAttempt(index + 1)}:</b> ${phrases.repairResults[attempt.result]}</p>${listed(attempt.faults)}
    </li>`,
  );
  return card('repair', words.repairs, markup`${listed(faults)}<ol class="lines">${items}</ol>`);
}

function ideasCard({ why, ranking }: NonNullable<Cycle['pick']>, { words }: Scene): Markup {
  const items = ranking.map(
    ({ title, score, repeats }) => markup`<li class="spread">
      <span class="grow">${title} ${repeats && markup`<span class="hint">${words.repeats(repeats)}</span>`}</span>
      <span class="hint figure">${score.toFixed(1)}</span>
    </li>`,
  );
  return card('ideas', words.ideas, markup`<p class="hint">${why}</p><ol class="lines">${items}</ol>`);
}

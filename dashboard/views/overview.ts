import type { Overview } from '../data/overview.js';
import type { RunDetail } from '../data/run.js';
import { calendarCard } from './calendar.js';
import { LOOKS } from './icons.js';
import type { Page } from './layout.js';
import { markup, type Content, type Markup } from './markup.js';
import { badge, card, dotted, elapsed, hint, notice, orderButton, runAddress, runList } from './parts.js';
import type { Scene } from './scene.js';
import { nameOfPhase } from './timeline.js';

export function overviewPage(overview: Overview, scene: Scene): Page {
  const { words, format } = scene;
  const { live, waiting, cutOff, missedDays, unsent, recent, problems } = overview;
  const details = (runId: string) => markup`<a class="button" href="${runAddress(runId)}">${words.details}</a>`;
  const body = markup`
    ${todayCard(overview, scene)}
    <div class="stack" id="notices">
      ${live.map((run) => liveNotice(run, scene))}
      ${waiting.map((run) => waitingNotice(run, details(run.runId), scene))}
      ${cutOff.map(({ runId, date, orders }) =>
        notice(
          LOOKS['cut-off'],
          dotted(words.states['cut-off'], format.day(date)),
          hint(`${words.cutOffHint} ${words.nextRunAnnounces}`),
          [orders.map((order) => orderButton(order, scene)), details(runId)],
        ),
      )}
      ${missedDays[0] && notice(LOOKS.missed, words.missedSince(missedDays.length, format.day(missedDays[0])), hint(words.missedHint), markup`<a class="button" href="/days/${missedDays[0]}">${words.details}</a>`)}
      ${unsent.count > 0 && unsentNotice(unsent, scene)}
    </div>
    <div class="columns">
      ${calendarCard(overview.calendar, scene)}
      ${card('recent', words.recentRuns, recent.length > 0 ? runList(recent, scene, ({ date }) => format.day(date)) : hint(words.noRuns))}
    </div>`;
  return { title: words.overview, section: 'overview', body, problems };
}

function todayCard({ today, nextSlot, isWatching, hasTelegram, recent, unsent }: Overview, scene: Scene): Markup {
  const { words, format, timeZone } = scene;
  const { date, state, runId } = today;
  const isFirst = recent.length === 0;
  const title = state
    ? markup`<a href="${runId ? runAddress(runId) : `/days/${date}`}">${today.title || words.untitled}</a>`
    : isFirst
      ? words.welcome
      : words.noRunYet;
  const force = state === 'published' && !isWatching;
  const next = nextSlot && words.nextSlot(`${format.slot(nextSlot)} (${timeZone})`);
  return markup`<section class="card today" id="today" aria-label="${words.today}">
    <div class="grow">
      <p class="hint">${format.fullDay(date)}</p>
      <div class="headline"><h1>${title}</h1>${state && badge(state, scene)}</div>
      ${isFirst && hint(isWatching ? words.watchHint : words.welcomeHint)}
      <p class="hint">${dotted(next, hasTelegram && unsent.count === 0 && words.noUnsent)}</p>
      ${!hasTelegram && hint(words.noTelegram)}
    </div>
    <div class="actions">
      ${orderButton({ command: 'run', force }, scene, { isMain: !force })}
      ${orderButton({ command: 'run', dryRun: true }, scene)}
    </div>
  </section>`;
}

function liveNotice({ runId, kind, title, startedAt, phases }: RunDetail, scene: Scene): Markup {
  const { words } = scene;
  const phase = phases.findLast(({ state }) => state === 'running') ?? phases.at(-1);
  const doing = dotted(phase?.name && nameOfPhase(phase, kind, scene), phase?.steps.at(-1)?.text);
  return notice(
    LOOKS.running,
    dotted(words.states.running, title || words.untitled, elapsed(startedAt)),
    markup`<p class="hint one-line">${phase ? doing : words.waiting}</p>`,
    markup`<a class="button" href="${runAddress(runId)}">${words.follow}</a>`,
  );
}

function waitingNotice(run: Overview['waiting'][number], details: Content, scene: Scene): Markup {
  const { words, format } = scene;
  const why =
    run.state === 'paused'
      ? [words.needsPaid(run.paidTech.join(', ')), ' ', run.freeIdea && words.freeIdea(run.freeIdea)]
      : run.cause;
  return notice(
    LOOKS[run.state],
    dotted(words.states[run.state], run.title, markup`<span class="hint figure">${format.day(run.date)}</span>`),
    markup`<p class="hint few-lines">${why}</p>`,
    [run.orders.map((order) => orderButton(order, scene)), details],
  );
}

function unsentNotice({ count, alerts, unreadable }: Overview['unsent'], { words, language }: Scene): Markup {
  return notice(LOOKS.warning, words.unsent(count), [
    hint(words.unsentHint),
    alerts.map(
      ({ headline, text, problem }) => markup`<details class="alert">
        <summary>${dotted(headline, problem && markup`<span class="hint">${problem}</span>`)}</summary>
        <pre>${text}</pre>
      </details>`,
    ),
    unreadable.map((problem) => markup`<p class="alert">${problem[language]}</p>`),
  ]);
}

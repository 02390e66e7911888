import { addDays } from '../../config/calendar.js';
import type { Day } from '../data/calendar.js';
import type { Overview } from '../data/overview.js';
import type { State } from '../data/runs.js';
import { icon, LOOKS } from './icons.js';
import { markup, type Content, type Markup } from './markup.js';
import { dotted, runAddress } from './parts.js';
import type { Scene } from './scene.js';

type Calendar = Overview['calendar'];

const A_SUNDAY = '2023-01-01';
const COUNTED: State[] = ['published', 'passed', 'paused', 'aborted', 'crashed', 'cut-off', 'missed'];

/** Paths from a day's centre. */
const SMALL_SHAPES: Record<string, string> = {
  doubt: 'm-2 -3v6m4 0v-6',
  bad: 'm-3 -3l6 6m0 -6l-6 6',
  dire: 'm0 -3.5l3.5 3.5l-3.5 3.5l-3.5 -3.5',
  missed: 'm-3.25 -3.25h6.5v6.5h-6.5',
};

const weekdayOf = (date: string) => new Date(date).getUTCDay();

export function calendarCard(calendar: Calendar, scene: Scene): Markup {
  const { month, today, days, usage } = calendar;
  const { words, format } = scene;
  const blanks = (count: number) => Array<Content>(count).fill(markup`<td></td>`);
  const cells = [...blanks(weekdayOf(`${month}-01`)), ...days.map((day) => cell(day, today, scene))];
  const weeks = Array.from({ length: Math.ceil(cells.length / 7) }, (_, week) => cells.slice(week * 7, week * 7 + 7));
  const weekdays = Array.from({ length: 7 }, (_, day) => format.weekday(addDays(A_SUNDAY, day)));
  const legend = countsOf(days.map(({ state }) => state)).map(([state, count]) => {
    const [name, tone] = LOOKS[state];
    return markup`<li><span class="disc ${tone}">${icon(name)}</span>${words.states[state]} <b>${count}</b></li>`;
  });
  const tokens = usage.inputTokens + usage.outputTokens;
  const cost = dotted(
    usage.usd !== undefined && markup`<b>${format.usd(usage.usd)}</b>`,
    tokens > 0 && words.tokens(tokens),
  );
  return markup`<section class="card" id="calendar" aria-label="${words.calendar}">
    <header class="pager">
      <h2 id="month" class="grow">${format.month(month)}</h2>
      ${!today.startsWith(month) && markup`<a class="link" href="/#calendar">${words.thisMonth}</a>`}
      ${arrows(calendar, 1, words.earlierMonth, words.laterMonth)}
    </header>
    <table class="month" aria-labelledby="month">
      <thead><tr>${weekdays.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${weeks.map((week) => markup`<tr>${week}${blanks(7 - week.length)}</tr>`)}</tbody>
    </table>
    <ul class="legend">
      ${legend.length > 0 ? legend : markup`<li>${words.noRunsInMonth}</li>`}
      ${(tokens > 0 || usage.usd !== undefined) && markup`<li class="cost"><span>${cost}</span></li>`}
    </ul>
    ${calendar.first !== calendar.last && year(calendar, scene)}
  </section>`;
}

function cell({ date, state, title, runId }: Day, today: string, { words, format }: Scene): Markup {
  const number = markup`<span class="number">${Number(date.slice(8))}</span>`;
  const current = date === today && markup` aria-current="date"`;
  if (!state) return markup`<td><span class="day"${current}>${number}</span></td>`;
  const [name, tone] = LOOKS[state];
  const label = `${format.day(date)}: ${words.states[state]}${title ? `, ${title}` : ''}`;
  return markup`<td><a class="day ${tone}" href="${runId ? runAddress(runId) : `/days/${date}`}" aria-label="${label}" title="${label}"${current}>
    ${number}${icon(name)}<span class="caption one-line">${title || words.states[state]}</span>
  </a></td>`;
}

/** Twelve small months. A good day is a dot, and any other a larger shape, so that trouble shows from afar. */
function year(calendar: Calendar, { words, format }: Scene): Markup {
  const months = calendar.year.map(({ month, states }) => {
    const squares = states.map((state, index) => {
      const place = index + weekdayOf(`${month}-01`);
      const tone = state ? LOOKS[state][1] : 'none';
      const centre = `M${(place % 7) * 10 + 5} ${Math.floor(place / 7) * 10 + 5}`;
      return markup`<path class="${tone}" d="${centre}${SMALL_SHAPES[tone] ?? ''}z"/>`;
    });
    const face = markup`<span>${format.shortMonth(month)}</span><svg viewBox="0 0 70 60" aria-hidden="true">${squares}</svg>`;
    if (month < calendar.first || month > calendar.last)
      return markup`<li><span class="small-month">${face}</span></li>`;
    const counts = countsOf(states).map(([state, count]) => `${words.states[state]} ${count}`);
    const label = `${format.month(month)}: ${counts.join(', ') || words.noRun}`;
    return markup`<li><a class="small-month" href="/?month=${month}#calendar" aria-label="${label}" title="${label}"
      ${month === calendar.month && markup`aria-current="true"`}>${face}</a></li>`;
  });
  return markup`
    <header class="pager year-pager">
      <h3 class="grow">${calendar.month.slice(0, 4)}</h3>
      ${arrows(calendar, 12, words.earlierYear, words.laterYear)}
    </header>
    <ul class="year">${months}</ul>`;
}

/** Links to so many months before and after, as far as there is anything to see. */
function arrows({ month, first, last }: Calendar, months: 1 | 12, earlier: string, later: string): Content {
  const period = (one: string) => one.slice(0, months === 12 ? 4 : 7);
  return ([-1, 1] as const).map((way) => {
    const face = icon(way < 0 ? 'left' : 'right');
    if (way < 0 ? period(month) <= period(first) : period(month) >= period(last))
      return markup`<span class="arrow">${face}</span>`;
    const date = new Date(month);
    date.setUTCMonth(date.getUTCMonth() + way * months);
    const nearest = [first, date.toISOString().slice(0, 7), last].sort()[1];
    return markup`<a class="arrow" href="/?month=${nearest}#calendar" aria-label="${way < 0 ? earlier : later}">${face}</a>`;
  });
}

function countsOf(states: (State | null | undefined)[]): [State, number][] {
  return COUNTED.map((state): [State, number] => [state, states.filter((one) => one === state).length]).filter(
    ([, count]) => count > 0,
  );
}

import type { DayDetail } from '../data/overview.js';
import type { Page } from './layout.js';
import { markup } from './markup.js';
import { backLink, badge, card, hint, orderButton, runList } from './parts.js';
import type { Scene } from './scene.js';

export function dayPage({ day: { date, state }, canRun, runs, problems }: DayDetail, scene: Scene): Page {
  const { words, format } = scene;
  const force = state === 'published';
  const body = markup`
    ${backLink(`/?month=${date.slice(0, 7)}`, format.month(date))}
    <header class="heading">
      <div class="headline grow"><h1>${format.fullDay(date)}</h1>${state && badge(state, scene)}</div>
      ${canRun && orderButton({ command: 'run', date, force }, scene, { isMain: !force })}
    </header>
    ${card('runs', words.runs, [
      state === 'missed' ? hint(words.missedHint) : runs.length === 0 && hint(words.noRunOnDay),
      runs.length > 0 && runList(runs, scene, ({ startedAt }) => format.moment(startedAt)),
    ])}`;
  return { title: format.day(date), body, problems };
}

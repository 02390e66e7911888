import type { Memory } from '../data/memory.js';
import { ruleBadge } from './evidence.js';
import { icon } from './icons.js';
import type { Page } from './layout.js';
import { markup, type Content, type Markup } from './markup.js';
import { card, dotted, heading, hint, runAddress } from './parts.js';
import type { Scene } from './scene.js';

export function memoryPage({ runs, recurring, lessons, heals, problems }: Memory, scene: Scene): Page {
  const { words, format } = scene;
  function list(
    id: string,
    title: string,
    items: Markup[],
    ifEmpty: string,
    more?: { total: number; file: string },
  ): Markup {
    const total = more?.total ?? items.length;
    const body: Content = [
      items.length > 0
        ? markup`<ul class="lines">${items.map((item) => markup`<li>${item}</li>`)}</ul>`
        : hint(ifEmpty),
      more && total > items.length && hint(words.more(total - items.length, more.file)),
    ];
    return card(id, markup`${title} ${total > 0 && markup`<span class="count">${format.count(total)}</span>`}`, body);
  }

  const rules = recurring.map(
    (finding) => markup`
      <p class="spread"><span class="grow">${ruleBadge(finding, scene)}</span><span class="hint">${words.inRuns(finding.runs, runs)}</span></p>
      <p class="few-lines">${finding.message}</p>
      <p><a class="link" href="${runAddress(finding.runId)}">${format.day(finding.date)}${icon('right')}</a></p>`,
  );
  const learnt = lessons.items.map(
    ({ date, topic, text }) =>
      markup`<p>${text}</p><p class="hint">${dotted(date && format.day(date), words.topics[topic ?? 'own'])}</p>`,
  );
  const healed = heals.items.map(
    ({ screen, step, how, from, to }) => markup`
      <p class="title">${from && `“${from}” → `}${to}</p>
      <p>${step}</p>
      <p class="hint">${dotted(words.healedBy[how], screen)}</p>`,
  );
  const body = markup`
    ${heading(words.memory, hint(words.memoryHint))}
    <div class="columns even">
      <div class="stack">
        ${list('recurring', words.recurring, rules, words.noRecurring)}
        ${list('heals', words.heals, healed, words.noHeals, { total: heals.total, file: 'memory/heals.jsonl' })}
      </div>
      ${list('lessons', words.lessons, learnt, words.noLessons, { total: lessons.total, file: 'memory/lessons.md' })}
    </div>`;
  return { title: words.memory, section: 'memory', body, problems };
}

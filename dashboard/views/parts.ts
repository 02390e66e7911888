import type { Place } from '../data/folders.js';
import type { Order } from '../data/orders.js';
import type { RunLine, State } from '../data/runs.js';
import { clock } from './clock.js';
import { icon, LOOKS, type IconName, type Tone } from './icons.js';
import { markup, prose, type Content, type Markup } from './markup.js';
import type { Scene } from './scene.js';

// Half a surrogate pair, as a damaged record may hold, cannot be encoded.
export const runAddress = (runId: string) => `/runs/${encodeURIComponent(runId.replace(/\p{Surrogate}/gu, ''))}`;

export function badge(state: State, { words }: Scene): Markup {
  const [name, tone] = LOOKS[state];
  return markup`<span class="badge ${tone}">${icon(name)}${words.states[state]}</span>`;
}

export function elapsed(since: string): Markup {
  return markup`<span class="figure" data-since="${since}">${clock(Date.now() - Date.parse(since))}</span>`;
}

export function orderButton(order: Order, scene: Scene, { isMain = false } = {}): Markup {
  const isOff = scene.isAtWork[order.command === 'check' ? 'check' : 'cycle'];
  return markup`<button type="button" class="button${isMain && ' main'}" data-order="${JSON.stringify(order)}"
    ${isOff && markup`disabled title="${scene.words.busy}"`}>${isMain && icon('play')}${labelOf(order, scene)}</button>`;
}

function labelOf(order: Order, { words }: Scene): string {
  if (order.command === 'check') return order.scenarios ? words.runScenarios : words.runGate;
  if (order.command === 'resume') return order.next ? words.resumeFree : words.resume;
  if (order.command === 'recover') return words.recover;
  return order.dryRun ? words.dryRun : order.force ? words.runAgain : order.date ? words.runThisDay : words.run;
}

export function outsideLink(address: string, label: Content, { words }: Scene, look = 'link'): Markup {
  return markup`<a class="${look}" href="${address}" target="_blank" rel="noopener noreferrer">${label}${icon('outside')}<span class="unseen"> (${words.newTab})</span></a>`;
}

/** Not a link: a generated page is another program, perhaps a broken one, and nothing that follows links should start it. */
export function launchButton(page: Place, label: string, { words, addressOf }: Scene): Markup {
  return markup`<form action="${addressOf(page)}" target="_blank" rel="noopener">
    <button class="button">${label}${icon('outside')}<span class="unseen"> (${words.newTab})</span></button>
  </form>`;
}

export function picture(place: Place, caption: string, scene: Scene): Markup {
  const address = scene.addressOf(place);
  return markup`<figure>
    <a href="${address}" target="_blank" rel="noopener"><img src="${address}" alt="${caption}"></a>
    <figcaption aria-hidden="true">${caption}</figcaption>
  </figure>`;
}

export function card(id: string, title: Content, body: Content): Markup {
  return markup`<section class="card" id="${id}" aria-labelledby="${id}-title"><h2 id="${id}-title">${title}</h2>${body}</section>`;
}

export function notice([name, tone]: [IconName, Tone], title: Content, body: Content, actions?: Content): Markup {
  return markup`<div class="notice ${tone}">
    ${icon(name)}
    <div class="grow"><p class="title">${title}</p>${body}</div>
    ${actions && markup`<div class="actions">${actions}</div>`}
  </div>`;
}

export const hint = (text: string) => markup`<p class="hint">${prose(text)}</p>`;

export function heading(title: Content, beneath?: Content, beside?: Content): Markup {
  return markup`<header class="heading"><div class="grow"><h1>${title}</h1>${beneath}</div>${beside}</header>`;
}

export function emptyState(title: string, text: string, more?: Content): Markup {
  return markup`<div class="card empty"><h2>${title}</h2>${hint(text)}${more}</div>`;
}

/** Leaves out what is missing. */
export function dotted(...parts: Content[]): Content {
  return parts.filter(Boolean).map((part, index) => [index > 0 && ' · ', part]);
}

export function row(runId: string, state: State, title: Content, facts: Content, scene: Scene, cause?: string): Markup {
  const [name, tone] = LOOKS[state];
  return markup`<li><a class="row" href="${runAddress(runId)}">
    <span class="disc ${tone}">${icon(name)}</span>
    <span class="grow">
      <span class="title one-line">${title}</span>
      <span class="hint"><span class="state ${tone}">${scene.words.states[state]}</span> · ${facts}</span>
      ${cause && markup`<span class="hint one-line">${cause}</span>`}
    </span>
  </a></li>`;
}

export function runList(lines: RunLine[], scene: Scene, when: (line: RunLine) => string): Markup {
  const { words, format } = scene;
  const rows = lines.map((line) => {
    const facts = dotted(when(line), line.dryRun && words.dryRun, line.usd !== undefined && format.usd(line.usd));
    return row(line.runId, line.state, line.title || words.untitled, facts, scene, line.cause);
  });
  return markup`<ul class="rows">${rows}</ul>`;
}

export function backLink(address: string, label: string): Markup {
  return markup`<p class="back"><a class="link" href="${address}">${icon('left')}${label}</a></p>`;
}

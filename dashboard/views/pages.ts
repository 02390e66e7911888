import type { Gallery, PageDetail } from '../data/pages.js';
import { SANDBOX } from '../http/files.js';
import { icon } from './icons.js';
import type { Page } from './layout.js';
import { markup, type Content, type Markup } from './markup.js';
import { backLink, dotted, emptyState, heading, hint, launchButton, outsideLink, runAddress } from './parts.js';
import type { Scene } from './scene.js';

export function galleryPage(gallery: Gallery, scene: Scene): Page {
  const { words } = scene;
  const { total, found, search, pages, problems } = gallery;
  const form = markup`<form class="search" role="search" action="/pages">
    <input id="search" name="search" type="search" value="${search}" aria-label="${words.searchHint}" placeholder="${words.searchHint}">
    <button class="button">${words.search}</button>
  </form>`;
  const body =
    total === 0
      ? [
          heading(words.pages),
          emptyState(
            words.noPages,
            words.noPagesHint,
            markup`<p><a class="button" href="/">${words.toOverview}</a></p>`,
          ),
        ]
      : [
          heading(words.pages, hint(words.pageCount(total)), form),
          found === 0 && markup`<p class="card">${words.noMatch(search)} <a href="/pages">${words.showAll}</a></p>`,
          found > 0 && markup`<ul class="gallery">${pages.map((page) => tile(page, scene))}</ul>`,
          pager(gallery, scene),
        ];
  return { title: words.pages, section: 'pages', body, problems };
}

function tile({ folder, date, title, summary, agent, picture }: Gallery['pages'][number], scene: Scene): Markup {
  const { words, format, addressOf } = scene;
  const face = picture
    ? markup`<img class="face" src="${addressOf(picture)}" alt="" loading="lazy">`
    : markup`<span class="face" aria-hidden="true">${Number(folder.slice(8, 10))}</span>`;
  return markup`<li><a class="card tile" href="/pages/${folder}">
    ${face}
    <div class="grow">
      <h2 class="few-lines">${title}</h2>
      <p class="hint few-lines">${summary}</p>
      <p class="hint when">${dotted(format.day(date), agent === 'sample' && words.sample)}</p>
    </div>
  </a></li>`;
}

function pager({ search, sheet, sheets }: Gallery, { words }: Scene): Content {
  const to = (wanted: number, face: Content) =>
    wanted >= 1 && wanted <= sheets
      ? markup`<a class="button" href="/pages?${new URLSearchParams({ ...(search && { search }), sheet: String(wanted) }).toString()}">${face}</a>`
      : markup`<span></span>`;
  return (
    sheets > 1 &&
    markup`<nav class="sheets" aria-label="${words.pages}">
      ${to(sheet - 1, [icon('left'), words.newer])}
      <span class="hint">${words.sheet(sheet, sheets)}</span>
      ${to(sheet + 1, [words.older, icon('right')])}
    </nav>`
  );
}

export function viewerPage({ title, summary, date, file, address, runId }: PageDetail, scene: Scene): Page {
  const { words, format, addressOf } = scene;
  const actions = markup`<div class="actions">
    ${file && launchButton(file, words.openAlone, scene)}
    ${address && outsideLink(address, words.publishedAt, scene, 'button')}
    ${runId && markup`<a class="button" href="${runAddress(runId)}">${words.itsRun}</a>`}
  </div>`;
  const body = [
    backLink('/pages', words.pages),
    heading(title, markup`<p class="hint">${dotted(format.day(date), summary)}</p>`, actions),
    file && markup`<iframe id="viewer" title="${title}" sandbox="${SANDBOX}" src="${addressOf(file)}"></iframe>`,
    hint(file ? words.sandboxHint : words.pageGone),
  ];
  return { title, body };
}

import { describeError } from '../../config/errors.js';
import { CATALOGS, LANGUAGES, type Language } from '../../language/languages.js';
import type { Text } from '../../language/text.js';
import { icon, LOOKS } from './icons.js';
import { markup, prose, type Content } from './markup.js';
import { heading, hint, notice } from './parts.js';
import type { Scene } from './scene.js';

const SECTIONS = { overview: '/', builds: '/builds', pages: '/pages', memory: '/memory' };

const FAVICON = `data:image/svg+xml,${encodeURIComponent(
  icon('mark').html.replace(
    '<svg',
    '<svg xmlns="http://www.w3.org/2000/svg" fill="none" stroke="#3f6fe0" stroke-width="2" stroke-linecap="round"',
  ),
)}`;

export interface Page {
  title: string;
  section?: keyof typeof SECTIONS;
  body: Content;
  /** Files that could not be read. */
  problems?: Text[];
  status?: number;
}

interface Frame {
  version: string;
  query: URLSearchParams;
  fault?: Error;
}

/** All that may change stands in #page, which the script brings up to date. */
export function renderLayout(page: Page, scene: Scene, { version, query, fault }: Frame): string {
  const { name, language, words, masked } = scene;
  const links = (Object.keys(SECTIONS) as (keyof typeof SECTIONS)[]).map(
    (section) =>
      markup`<a href="${SECTIONS[section]}"${section === page.section && markup` aria-current="page"`}>${words[section]}</a>`,
  );
  const kept = [...query].filter(([key]) => ['month', 'search', 'sheet'].includes(key));
  const switches = LANGUAGES.filter((code) => code !== language).map((code) => {
    const search = new URLSearchParams([...kept.map(([key, value]) => [key, masked(value)]), ['lang', code]]);
    return markup`<a class="language" href="?${search.toString()}" lang="${code}" hreflang="${code}">${CATALOGS[code].name}</a>`;
  });
  const body = markup`
    <div id="page" data-version="${version}">
      <header class="bar">
        <a class="skip" href="#content">${words.skip}</a>
        <p class="brand">${icon('mark')}<span class="one-line">${name}</span></p>
        <nav aria-label="${words.sections}">${links}</nav>
        ${switches}
      </header>
      <main id="content" tabindex="-1">
        ${fault && notice(LOOKS.error, words.badSettings, markup`<p>${masked(describeError(fault)[language])}</p>`)}
        ${page.problems?.map((problem) => notice(LOOKS.warning, words.cannotRead, markup`<p>${problem[language]}</p>`))}
        ${page.body}
      </main>
    </div>
    <div class="toasts" role="status">
      <p id="offline" hidden>${words.offline}</p>
      <p id="toast" data-starting="${words.starting}" data-busy="${words.busy}" data-unreachable="${words.unreachable}"></p>
    </div>
    <script src="/app/main.js"></script>`;
  return documentOf(language, `${page.title} · ${name}`, body);
}

/** It says nothing of the workspace, not even its name. */
export function renderSignIn(language: Language, wasWrong: boolean): string {
  const words = CATALOGS[language].dashboard;
  const body = markup`<main class="sign-in">
    <form class="card" method="post">
      <h1 class="brand">${icon('mark')}Cyclegate</h1>
      <label for="token">${words.token}</label>
      <input id="token" name="token" type="password" autocomplete="current-password" aria-describedby="where" required autofocus>
      <p class="hint" id="where">${prose(words.tokenHint)}</p>
      ${wasWrong && markup`<p class="state bad" role="alert">${words.wrongToken}</p>`}
      <button class="button main">${words.signIn}</button>
    </form>
  </main>`;
  return documentOf(language, words.signIn, body);
}

/** For an address that leads nowhere, or with `error` for a page that could not be made. */
export function troublePage({ words }: Scene, error?: string): Page {
  const title = error === undefined ? words.notFound : words.broken;
  const body = [
    heading(title, error === undefined ? hint(words.notFoundHint) : markup`<p class="hint">${error}</p>`),
    markup`<p><a class="button" href="/">${words.toOverview}</a></p>`,
  ];
  return { title, body, status: error === undefined ? 404 : 500 };
}

function documentOf(language: Language, title: string, body: Content): string {
  return markup`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="${FAVICON}">
<link rel="stylesheet" href="/app/style.css">
</head>
<body>${body}</body>
</html>
`.html;
}

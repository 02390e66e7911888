import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';
import type { Settings } from '../../config/settings.js';
import { cut, escapeHtml } from '../../config/text.js';
import { CATALOGS } from '../../language/languages.js';
import type { SitePage } from '../../store/run-record.js';

const SEAL = /<!-- Written by Cyclegate, which leaves this file alone once it is edited\. (\w+) -->\n$/;

/** Newest first, by month. It needs no script and no other file. */
export function renderGallery(pages: SitePage[], { name, language }: Pick<Settings, 'language' | 'name'>): string {
  const words = CATALOGS[language].gallery;
  const monthName = new Intl.DateTimeFormat(language, { year: 'numeric', month: 'long', timeZone: 'UTC' });
  const months = new Map<string, string[]>();
  for (const page of pages.toSorted((a, b) => Number(a.date > b.date) - Number(a.date < b.date)).reverse()) {
    const month = page.folder.slice(0, 7);
    months.set(month, [...(months.get(month) ?? []), card(page, words.sample)]);
  }
  const sections = [...months].map(
    ([month, cards]) =>
      `<section>\n<h2>${monthName.format(new Date(month))}</h2>\n<ul>\n${cards.join('\n')}\n</ul>\n</section>`,
  );
  const html = `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(name)}</title>
<link rel="icon" href="data:,">
<style>
${readFileSync(join(packageRoot, 'report/gallery/gallery.css'), 'utf8')}</style>
</head>
<body>
<header>
<h1>${escapeHtml(name)}</h1>
<p>${words.count(pages.length)}</p>
</header>
<main>
${sections.join('\n')}
</main>
</body>
</html>
`;
  return `${html}<!-- Written by Cyclegate, which leaves this file alone once it is edited. ${digest(html)} -->\n`;
}

/** Whether this is a gallery exactly as Cyclegate wrote it. A checkout's line endings are no edit. */
export function isUntouchedGallery(content: string): boolean {
  const text = content.replaceAll('\r\n', '\n');
  const seal = SEAL.exec(text);
  return seal !== null && seal[1] === digest(text.slice(0, seal.index));
}

function card({ folder, date, title, summary, agent }: SitePage, sampleLabel: string): string {
  const hue = [...folder].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 360, 0);
  const when = `<time datetime="${escapeHtml(date)}">${escapeHtml(date)}</time>${agent === 'sample' ? ` · ${sampleLabel}` : ''}`;
  return `<li><a href="${folder}/index.html" style="--hue:${hue}"><b aria-hidden="true">${Number(folder.slice(8, 10))}</b><h3>${escapeHtml(title)}</h3><p>${escapeHtml(cut(summary, 200))}</p><small>${when}</small></a></li>`;
}

function digest(html: string): string {
  return createHash('sha256').update(html.replaceAll('\r\n', '\n')).digest('hex').slice(0, 16);
}

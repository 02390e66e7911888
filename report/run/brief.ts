import { escapeHtml } from '../../config/text.js';
import type { Catalog } from '../../language/languages.js';
import type { BriefOutcome } from '../../scenarios/brief/result.js';

export function renderBrief(brief: BriefOutcome | undefined, words: Catalog['report']): string {
  if (!brief) return '';
  const rows = brief.scenarios.map(
    ({ name, status }) => `<li><b class="${status}">${words.statuses[status]}</b> ${escapeHtml(name)}</li>`,
  );
  return `<section><h2>${words.brief} <span class="count">${rows.length}</span></h2>
<p>${words.briefFile(`<code>${escapeHtml(brief.feature)}</code>`)}</p>
<ul class="promises">${rows.join('')}</ul>
</section>`;
}

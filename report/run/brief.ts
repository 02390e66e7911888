import { escapeHtml } from '../../config/text.js';
import type { BriefOutcome } from '../../scenarios/brief/result.js';

export function renderBrief(brief: BriefOutcome | undefined): string {
  if (!brief) return '';
  const rows = brief.scenarios.map(
    ({ name, status }) => `<li><b class="${status}">${status.replace('-', ' ')}</b> ${escapeHtml(name)}</li>`,
  );
  return `<section><h2>What the brief promises <span class="count">${rows.length}</span></h2>
<p>These scenarios are in <code>${escapeHtml(brief.feature)}</code>, which is yours to edit.</p>
<ul class="promises">${rows.join('')}</ul>
</section>`;
}

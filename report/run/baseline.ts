import { escapeHtml, oneLine } from '../../config/text.js';
import type { BaselineOutcome } from '../../gate/result.js';

/** In plain lines, for the terminal and JUnit: the counts, and each known finding that did not show. */
export function describeBaseline(baseline: BaselineOutcome | undefined): string[] {
  if (!baseline) return [];
  const listed = (label: string, faults: BaselineOutcome['mended']) =>
    faults.map(({ rule, message }) => `${label}  ${oneLine(rule)}  ${oneLine(message)}`);
  return [...listed('mended', baseline.mended), ...listed('unseen', baseline.unseen), summaryOf(baseline)];
}

export function renderBaseline(baseline: BaselineOutcome | undefined): string {
  if (!baseline) return '';
  const list = (title: string, faults: BaselineOutcome['mended']): string => {
    const rows = faults.map(({ rule, message }) => `<li><code>${escapeHtml(rule)}</code> ${escapeHtml(message)}</li>`);
    return rows.length > 0 ? `<h3>${title}</h3><ol>${rows.join('')}</ol>` : '';
  };
  return `<section><h2>Against the baseline</h2>
<p>${escapeHtml(summaryOf(baseline))}</p>
${list('Mended', baseline.mended)}${list('Known, and out of the reach of this check', baseline.unseen)}
</section>`;
}

function summaryOf({ file, known, new: added, mended, unseen, updated, note }: BaselineOutcome): string {
  const counts = `${added} new, ${known} known, ${mended.length} mended`;
  const more = unseen.length > 0 ? `, ${unseen.length} out of this check's reach` : '';
  const hint = note ?? (mended.length > 0 && !updated ? '--update-baseline takes the mended ones out.' : '');
  return `Baseline: ${counts}${more}, ${updated ? 'saved to' : 'by'} ${file}${hint && `. ${hint}`}`;
}

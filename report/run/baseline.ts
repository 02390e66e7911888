import { escapeHtml, oneLine } from '../../config/text.js';
import type { BaselineOutcome } from '../../gate/result.js';
import { CATALOGS, type Catalog, type Language } from '../../language/languages.js';

/** In plain lines, for the terminal and JUnit: the counts, and each known finding that did not show. */
export function describeBaseline(baseline: BaselineOutcome | undefined, language: Language = 'en'): string[] {
  if (!baseline) return [];
  const listed = (label: string, faults: BaselineOutcome['mended']) =>
    faults.map(({ rule, message }) => `${label}  ${oneLine(rule)}  ${oneLine(message)}`);
  return [
    ...listed('mended', baseline.mended),
    ...listed('unseen', baseline.unseen),
    summaryOf(baseline, CATALOGS[language].report),
  ];
}

export function renderBaseline(baseline: BaselineOutcome | undefined, words: Catalog['report']): string {
  if (!baseline) return '';
  const list = (title: string, faults: BaselineOutcome['mended']): string => {
    const rows = faults.map(({ rule, message }) => `<li><code>${escapeHtml(rule)}</code> ${escapeHtml(message)}</li>`);
    return rows.length > 0 ? `<h3>${title}</h3><ol>${rows.join('')}</ol>` : '';
  };
  return `<section><h2>${words.baseline}</h2>
<p>${escapeHtml(summaryOf(baseline, words))}</p>
${list(words.mended, baseline.mended)}${list(words.unseen, baseline.unseen)}
</section>`;
}

function summaryOf(
  { file, known, new: added, mended, unseen, updated, note }: BaselineOutcome,
  words: Catalog['report'],
): string {
  const counts = words.counts(added, known, mended.length);
  const more = unseen.length > 0 ? `, ${words.outOfReach(unseen.length)}` : '';
  const hint = note ?? (mended.length > 0 && !updated ? words.toDropMended : '');
  return `${counts}${more}, ${updated ? words.savedTo(file) : words.readFrom(file)}${hint && `. ${hint}`}`;
}

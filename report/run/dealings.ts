// What a check did to a running app's server, and what it left alone.
import { escapeHtml } from '../../config/text.js';
import type { GateResult } from '../../gate/index.js';

const HOW_TO_ALLOW =
  '<p>These were not checked. <code>--allow-writes</code> lets writes through, <code>--allow-control NAME</code> allows one control, and <code>--throwaway</code> allows all.</p>';

export function renderDealings({ writes, avoided = [] }: GateResult['coverage']): string {
  if (!writes) return '';
  const list = (items: string[]): string => `<ul>${items.map((item) => `<li>${escapeHtml(item)}</li>`).join('')}</ul>`;
  const made = writes.map(({ request, times }) => `${request}, ${times === 1 ? 'once' : `${times} times`}`);
  const left = avoided.map(({ what, reason }) => `${what} (${reason})`);
  return `<section><h2>What was done to the app</h2>
<h3>Writes that were made</h3>${made.length > 0 ? list(made) : '<p>None.</p>'}
${left.length > 0 ? `<h3>Avoided</h3>${list(left)}${HOW_TO_ALLOW}` : ''}
</section>`;
}

// What a check did to a running app's server, and what it left alone.
import { escapeHtml } from '../../config/text.js';
import type { GateResult } from '../../gate/index.js';
import type { Catalog } from '../../language/languages.js';

export function renderWrites({ writes, avoided = [] }: GateResult['coverage'], words: Catalog['report']): string {
  if (!writes) return '';
  const list = (items: string[]): string => `<ul>${items.map((item) => `<li>${escapeHtml(item)}</li>`).join('')}</ul>`;
  const made = writes.map(({ request, times }) => `${request}, ${words.times(times)}`);
  const left = avoided.map(({ what, reason }) => `${what} (${reason})`);
  return `<section><h2>${words.sideEffects}</h2>
<h3>${words.writes}</h3>${made.length > 0 ? list(made) : `<p>${words.none}</p>`}
${left.length > 0 ? `<h3>${words.avoided}</h3>${list(left)}<p>${words.howToAllow}</p>` : ''}
</section>`;
}

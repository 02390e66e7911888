import type { SnapshotReview } from '../data/approvals.js';
import type { RunDetail } from '../data/run.js';
import { icon } from './icons.js';
import { markup, type Content, type Markup } from './markup.js';
import { card, dotted, hint, picture } from './parts.js';
import type { Scene } from './scene.js';

export function snapshotsCard({ reviews }: RunDetail, scene: Scene): Content {
  const groups = reviews.map((review) => reviewOf(review, scene));
  return groups.length > 0 && card('snapshots', scene.words.snapshots.title, groups);
}

/** The button comes after all that it accepts. */
function reviewOf({ target, state, approval, changes }: SnapshotReview, scene: Scene): Markup {
  const words = scene.words.snapshots;
  return markup`<div class="exhibit">
    <h3>${target}</h3>
    <ul class="lines">${changes.map((change) => markup`<li>${changeOf(change, scene)}</li>`)}</ul>
    ${state === 'open' ? hint(changes.length > 0 ? words.open : words.onlyRenderer) : markup`<p role="status"><span class="badge ${state === 'approved' ? 'good' : 'quiet'}">${icon(state === 'approved' ? 'check' : 'dash')}${words[state]}</span></p>`}
    ${state === 'outdated' && hint(words.checkAgain)}
    ${state === 'open' && markup`<div class="actions"><button type="button" class="button main" data-route="/api/approvals" data-order="${JSON.stringify(approval)}">${icon('check')}${words.approve}</button></div>`}
  </div>`;
}

function changeOf({ kind, device, steps, pictures }: SnapshotReview['changes'][number], scene: Scene): Markup {
  const { words } = scene;
  const figures = (['before', 'after', 'difference'] as const).map(
    (role) => pictures[role] && picture(pictures[role], words.snapshots[role], scene),
  );
  return markup`<p><b>${words.snapshots[kind]}</b> <span class="hint">${dotted(words[device], steps.slice(1).join(' → '))}</span></p>
    <div class="comparison">${figures}</div>`;
}

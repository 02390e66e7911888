import { errorsIn } from '../../store/run-record.js';
import type { Build } from '../data/builds.js';
import type { Check } from '../data/checks.js';
import type { Page } from './layout.js';
import { markup, type Markup } from './markup.js';
import { card, dotted, emptyState, heading, hint, orderButton, row } from './parts.js';
import type { Scene } from './scene.js';

const EXAMPLE = `"builds": [{
  "name": "local",
  "target": "dist",
  "features": ["features"]
}]`;

export function buildsPage({ builds, checks }: { builds: Build[]; checks: Check[] }, scene: Scene): Page {
  const { words, format } = scene;
  const rows = checks.map(({ runId, kind, state, build, startedAt, findings }) => {
    const facts = dotted(kind === 'qa' ? words.gate : words.scenarios, format.moment(startedAt));
    return row(runId, state, build, facts, scene, errorsIn(findings)[0]?.message);
  });
  const body = markup`
    ${heading(words.builds, hint(words.buildsHint))}
    <div class="columns">
      <div class="stack" id="builds">
        ${builds.map((build) => buildCard(build, scene))}
        ${builds.length === 0 && emptyState(words.noBuilds, words.noBuildsHint, markup`<pre><code>${EXAMPLE}</code></pre>`)}
      </div>
      ${card('checks', words.recentChecks, rows.length > 0 ? markup`<ul class="rows">${rows}</ul>` : hint(words.noChecks))}
    </div>`;
  return { title: words.builds, section: 'builds', body };
}

function buildCard({ name, target, features, devices }: Build, scene: Scene): Markup {
  const { words } = scene;
  return markup`<section class="card build" aria-label="${name}">
    <h2>${name}</h2>
    ${target && target !== name && markup`<p class="hint">${words.target}: <code>${target}</code></p>`}
    ${devices && markup`<p class="hint">${words.devices}: <code>${devices.join(', ')}</code></p>`}
    ${features.length > 0 ? markup`<p class="hint">${words.scenarios}: <code>${features.join(', ')}</code></p>` : hint(words.noFeatures)}
    <div class="actions">
      ${!devices && orderButton({ command: 'check', build: name }, scene, { isMain: true })}
      ${features.length > 0 && orderButton({ command: 'check', build: name, scenarios: true }, scene, { isMain: devices !== undefined })}
    </div>
  </section>`;
}

import type { RunDetail } from '../data/run.js';
import { icon, LOOKS } from './icons.js';
import { markup, type Content, type Markup } from './markup.js';
import { card, dotted, hint, launchButton, outsideLink, picture } from './parts.js';
import type { Scene } from './scene.js';

type Finding = RunDetail['findings'][number];

export function ruleBadge({ rule, severity }: Pick<Finding, 'rule' | 'severity'>, { words }: Scene): Markup {
  const [name, tone] = LOOKS[severity];
  return markup`<span class="badge rule ${tone}" title="${words.severities[severity]}">${icon(name)}<span class="unseen">${words.severities[severity]}: </span>${rule}</span>`;
}

export function findingsCard({ state, findings }: RunDetail, scene: Scene): Content {
  const { words } = scene;
  // Only a run that was judged can be said to be clean.
  if (findings.length === 0)
    return LOOKS[state][1] === 'good' && card('findings', words.findings, hint(words.noFindings));
  const title = markup`${words.findings} <span class="count">${findings.length}</span>`;
  return card(
    'findings',
    title,
    markup`<ul class="lines">${findings.map((finding) => markup`<li>${findingOf(finding, scene)}</li>`)}</ul>`,
  );
}

function findingOf(finding: Finding, scene: Scene): Markup {
  const { words } = scene;
  const { severity, message, steps, target, file, line, remedy } = finding;
  const list = markup`<ol class="numbered">${steps.map((step) => markup`<li>${step}</li>`)}</ol>`;
  return markup`<div class="finding">
    <div class="grow">
      <p>${ruleBadge(finding, scene)} <span class="hint">${dotted(target, file && (line ? `${file}:${line}` : file))}</span></p>
      <p class="written">${message}</p>
      ${remedy && markup`<p class="hint">${remedy}</p>`}
      ${steps.length > 0 && (severity === 'error' ? list : markup`<details><summary class="hint">${words.steps}</summary>${list}</details>`)}
    </div>
    ${finding.picture && picture(finding.picture, words.atFault, scene)}
  </div>`;
}

export function screenshotsCard({ exhibits, state }: RunDetail, scene: Scene): Content {
  const { words, addressOf } = scene;
  const groups = exhibits.map(({ part, phone, desktop, report, page }) => {
    const [kind = '', number = ''] = part?.split('-') ?? [];
    return markup`<div class="exhibit">
      ${part && markup`<h3>${words.part(kind, number)}</h3>`}
      ${(phone ?? desktop) && markup`<div class="film">${phone && picture(phone, words.phone, scene)}${desktop && picture(desktop, words.desktop, scene)}</div>`}
      <div class="actions">
        ${report && outsideLink(addressOf(report), words.report, scene, 'button')}
        ${page && state !== 'running' && launchButton(page, words.keptPage, scene)}
      </div>
    </div>`;
  });
  const hasPictures = exhibits.some(({ phone, desktop }) => phone ?? desktop);
  if (!hasPictures && state === 'running') return undefined;
  return groups.length > 0 && card('screenshots', hasPictures ? words.screenshots : words.files, groups);
}

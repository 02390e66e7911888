import type { RunDetail } from '../data/run.js';
import type { Phase, Step } from '../data/timeline.js';
import { icon, LOOKS } from './icons.js';
import { markup, type Markup } from './markup.js';
import { card, elapsed, hint } from './parts.js';
import type { Scene } from './scene.js';

const MOST_UNFOLDED = 10;

export function nameOfPhase({ name }: Phase, kind: RunDetail['kind'], { words }: Scene): string {
  return (kind !== 'scenarios' && Object.hasOwn(words.stageNames, name) && words.stageNames[name]) || name;
}

export function timelineCard({ kind, state, phases }: RunDetail, scene: Scene): Markup {
  const { words } = scene;
  const isShort = kind !== 'cycle' && phases.length <= MOST_UNFOLDED;
  const items = phases.map(
    (phase, index) => markup`<li id="phase-${index}">${phaseOf(phase, kind, isShort, scene)}</li>`,
  );
  return card('timeline', kind === 'scenarios' ? words.scenarios : words.stages, [
    items.length > 0
      ? markup`<ol class="timeline">${items}</ol>`
      : hint(state === 'running' ? words.waiting : words.noStages),
  ]);
}

/** A stage that went well folds its steps away, unless it belongs to a short check, where they are all there is to see. */
function phaseOf(phase: Phase, kind: RunDetail['kind'], isShort: boolean, scene: Scene): Markup {
  const { name, device, state, startedAt, ms, steps } = phase;
  const list = markup`<ol class="steps">${steps.map((step) => markup`<li>${mark(step.state, scene)}<span>${step.text}</span></li>`)}</ol>`;
  if (!name) return list;
  const title = nameOfPhase(phase, kind, scene);
  const time = ms !== undefined ? scene.format.duration(ms) : state === 'running' && startedAt && elapsed(startedAt);
  const line = markup`${mark(state, scene, 'disc')}
    <span class="grow"><span class="title">${title}</span> ${title !== name && markup`<code>${name}</code>`} ${device && markup`<code>${device}</code>`}</span>
    <span class="hint figure">${time}</span>`;
  if (steps.length === 0) return markup`<div class="phase">${line}<span class="fold"></span></div>`;
  const isOpen = isShort || state !== 'passed' || steps.some((step) => step.state === 'warning');
  return markup`<details${isOpen && ' open'}>
    <summary class="phase">${line}<span class="fold">${icon('right')}</span></summary>
    ${list}
  </details>`;
}

function mark(state: Step['state'], { words }: Scene, look = 'state'): Markup {
  const [name, tone] = state === 'passed' ? LOOKS.published : LOOKS[state];
  const label = state !== 'note' && markup`<span class="unseen">${words.progress[state]}: </span>`;
  return markup`<span class="${look} ${tone}">${icon(name)}${label}</span>`;
}

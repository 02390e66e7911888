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

/** A stage that went well folds its steps away, unless it belongs to a short check, where they are all there is to see. */
export function timelineCard({ kind, state, phases, findings }: RunDetail, scene: Scene): Markup {
  const { words } = scene;
  const isShort = kind !== 'cycle' && phases.length <= MOST_UNFOLDED;
  // On a phone, the findings would stand a screen below the steps that led to them.
  const isExplained = (phase: Phase) => kind === 'cycle' && phase.state === 'failed' && findings.length > 0;
  const isUnfolded = (phase: Phase) =>
    isShort ||
    (phase.state !== 'passed' && !isExplained(phase)) ||
    phase.steps.some((step) => step.state === 'warning');
  const items = phases.map(
    (phase, index) => markup`<li id="phase-${index}">${phaseOf(phase, kind, isUnfolded(phase), scene)}</li>`,
  );
  return card('timeline', kind === 'scenarios' ? words.scenarios : words.stages, [
    items.length > 0
      ? markup`<ol class="timeline">${items}</ol>`
      : hint(state === 'running' ? words.waiting : words.noStages),
  ]);
}

function phaseOf(phase: Phase, kind: RunDetail['kind'], isOpen: boolean, scene: Scene): Markup {
  const { name, device, state, startedAt, ms, steps } = phase;
  const list = markup`<ol class="steps">${steps.map((step) => markup`<li>${mark(step.state, scene)}<span>${step.text}</span></li>`)}</ol>`;
  if (!name) return list;
  const title = nameOfPhase(phase, kind, scene);
  const time = ms !== undefined ? scene.format.duration(ms) : state === 'running' && startedAt && elapsed(startedAt);
  const line = markup`${mark(state, scene, 'disc')}
    <span class="grow"><span class="title">${title}</span> ${title !== name && markup`<code>${name}</code>`} ${device && markup`<code>${device}</code>`}</span>
    <span class="hint figure">${time}</span>`;
  if (steps.length === 0) return markup`<div class="phase">${line}<span class="fold"></span></div>`;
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

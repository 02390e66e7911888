import { elementText } from '../../language/elements.js';
import type { Text } from '../../language/text.js';
import type { Action, StrokeManner } from './action.js';
import { deviceOf, displayAt, SWEPT, type Display, type Widths } from './display.js';
import { excerpt } from './text.js';
import { SCREENS, type Screen, type Step } from './trail.js';
import type { ElementRef, Spot } from './view.js';
import { ZONES } from './zones.js';

type Described = Pick<ElementRef, 'role' | 'name'> & Partial<ElementRef>;

export function nameElement({ role, name, path, beside }: Described): Text {
  return elementText(role, name ? `"${excerpt(name, 50)}"` : (path?.at(-1) ?? ''), beside);
}

export function nameElementOf({ element }: Step): Text {
  return nameElement(element ?? { role: 'page', name: '' });
}

export function describeElement(element: Described): string {
  return nameElement(element).en;
}

export function describeScreen(screen: Screen): string {
  return describeDisplay(displayAt(SCREENS[screen].width));
}

export function describeDisplay({ width, height, scheme }: Display): string {
  return `a ${deviceOf(width)} (${width}x${height})${scheme === 'dark' ? ' in the dark colour scheme' : ''}`;
}

export function describeWidths([from, to]: Widths): Text {
  if (from === SWEPT[0] && to === SWEPT[1]) return { en: 'It shows at every width.', ko: '모든 너비에서 나타납니다.' };
  return { en: `It shows at widths from ${from} to ${to} px.`, ko: `너비 ${from}~${to} px에서 나타납니다.` };
}

/** The steps as a person would follow them, with repeats counted. */
export function describeSteps(screen: Screen, steps: readonly Step[]): string[] {
  const runs: { text: string; times: number }[] = [];
  for (const step of steps.filter(({ done }) => done)) {
    const text = describeStep(screen, step);
    const last = runs.at(-1);
    if (last?.text === text) last.times++;
    else runs.push({ text, times: 1 });
  }
  return runs.map(({ text, times }) => (times > 1 ? `${text} ${times} times` : text));
}

const SABOTAGES = {
  'request-fails': 'the server answers 500',
  'request-works': 'the server answers 200',
  'request-lags': 'the server is slow to answer',
  'store-fails': "the browser's storage is full",
  'copy-fails': 'the browser refuses to copy',
};

const STROKES: Record<StrokeManner, string> = {
  mouse: 'Drag the mouse',
  'click-first': 'Click, then move the mouse',
  'click-last': 'Move the mouse, then click,',
  finger: 'Drag a finger',
  'long-press': 'Rest a finger, then drag it',
  taps: 'Tap, then tap further',
  nothing: 'Look',
};

export function describeStep(screen: Screen, step: Step): string {
  const trouble = describeTrouble(step.action);
  const choice = step.files ? ` and choose ${step.files.map(({ name }) => `"${name}"`).join(', ')}` : '';
  return describeInput(screen, step) + choice + (trouble ? `, while ${trouble}` : '');
}

function describeTrouble({ sabotage, drops, emptied }: Action): string | undefined {
  if (emptied) return `GET ${emptied.call} answers ${excerpt(emptied.json, 80)}`;
  return drops ? 'the connection drops' : sabotage && SABOTAGES[sabotage];
}

function describeInput(screen: Screen, step: Step): string {
  const { action } = step;
  const thing = step.element ? describeElement(step.element) : 'the page';
  switch (action.kind) {
    case 'open':
      return `Open the page on ${action.display ? describeDisplay(action.display) : describeScreen(screen)}${action.zone ? ` in ${ZONES[action.zone].en}` : ''}`;
    case 'reload':
      return 'Reload the page';
    case 'back':
      return "Press the browser's Back button";
    case 'plant':
      return `Set ${action.key} to "${excerpt(action.value, 50)}"`;
    case 'click':
      return `Click ${thing}${describeSpot(action.at)}${describeAnswer(action, step)}`;
    case 'double-click':
      return `Double-click ${thing}`;
    case 'right-click':
      return `Right-click ${thing}`;
    case 'hover':
      return `Point at ${thing}`;
    case 'hold':
      return `Press and hold ${thing}`;
    case 'wheel':
      return `Turn the wheel over ${thing}`;
    case 'drag':
      return `Drag ${describeDirection(action.to[0] - action.from[0], action.to[1] - action.from[1])} on ${thing}`;
    case 'stroke':
      return `${STROKES[action.by]} ${describeDirection(...action.offset)} on ${thing}`;
    case 'point':
      return `${action.by === 'mouse' ? 'Point at' : 'Tap'} ${thing}`;
    case 'compose':
      return `Type "${action.text}" in ${thing}, and press Enter ${action.committed ? 'once the last syllable is complete' : 'while the last syllable is being composed'}`;
    case 'carry':
      return `Drag ${thing} onto ${describeElement(step.destination ?? action.onto)}`;
    case 'fill':
      return action.value
        ? `${action.slowly ? 'Type' : 'Enter'} "${excerpt(action.value, 100)}" in ${thing}`
        : `Empty ${thing}`;
    case 'choose':
      return `Choose "${action.option}" in ${thing}`;
    case 'press':
      return `${action.held ? 'Hold' : 'Press'} ${action.key}${action.held ? ` for ${describeDuration(action.held.ms)}` : ''}${step.element ? ` in ${thing}` : ''}`;
    case 'type':
      return `Type "${action.text}"`;
    case 'scroll':
      return 'Scroll down';
    case 'resize':
      return 'Resize the window';
    case 'wait':
      return `Wait ${describeDuration(step.elapsedMs || action.ms)}`;
  }
}

function describeSpot(spot: Spot | undefined): string {
  return spot ? ` at ${Math.round(spot[0] * 100)}% across and ${Math.round(spot[1] * 100)}% down` : '';
}

function describeAnswer(action: Action & { kind: 'click' }, step: Step): string {
  const dialog = step.notes.find((note) => note.kind === 'dialog' && note.type !== 'alert');
  if (dialog?.kind !== 'dialog') return '';
  if (action.answer === false) return ' and cancel the dialog';
  return dialog.type === 'prompt' && action.answer ? ` and answer "${action.answer}"` : ' and accept the dialog';
}

function describeDirection(across: number, down: number): string {
  if (Math.abs(across) >= Math.abs(down)) return across > 0 ? 'right' : 'left';
  return down > 0 ? 'down' : 'up';
}

function describeDuration(ms: number): string {
  return ms >= 120_000 ? `${Math.ceil(ms / 60_000)} min` : `${Math.ceil(ms / 1000)} s`;
}

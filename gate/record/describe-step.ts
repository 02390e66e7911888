// A step as a person would follow it.
import { say } from '../../language/say.js';
import { joined, verbatim, type Text } from '../../language/text.js';
import type { Action } from './action.js';
import { displayText, nameElement, screenText } from './describe.js';
import { excerpt } from './text.js';
import type { Screen, Step } from './trail.js';
import type { Spot } from './view.js';
import { ZONES } from './zones.js';

const NOTHING = verbatim('');

export function describeStep(screen: Screen, step: Step): string {
  return stepText(screen, step).en;
}

/** With repeats counted. */
export function stepTexts(screen: Screen, steps: readonly Step[]): Text[] {
  const runs: { text: Text; times: number }[] = [];
  for (const step of steps.filter(({ done }) => done)) {
    const text = stepText(screen, step);
    const last = runs.at(-1);
    if (last?.text.en === text.en) last.times++;
    else runs.push({ text, times: 1 });
  }
  return runs.map(({ text, times }) => (times > 1 ? say.actions.repeated(text, times) : text));
}

export function stepText(screen: Screen, step: Step): Text {
  const [input, trouble] = [inputOf(screen, step), troubleOf(step.action)];
  const files = step.files?.map(({ name }) => `"${name}"`).join(', ');
  return joined([input, files && say.actions.andChooseFiles(files), trouble && say.actions.whileTrouble(trouble)], '');
}

function troubleOf({ sabotage, drops, emptied }: Action): Text | undefined {
  if (!emptied) return drops ? say.actions.connectionDrops : sabotage && say.actions.sabotages[sabotage];
  const answer = excerpt(emptied.json, 80);
  return say.actions.answers(emptied.call, answer);
}

function inputOf(screen: Screen, step: Step): Text {
  const { action } = step;
  const it = step.element ? nameElement(step.element) : say.actions.thePage;
  switch (action.kind) {
    case 'open': {
      const where = action.display ? displayText(action.display) : screenText(screen);
      const zone = action.zone ? say.actions.inZone(ZONES[action.zone]) : NOTHING;
      return say.actions.open(where, zone);
    }
    case 'reload':
      return say.actions.reload;
    case 'back':
      return say.actions.back;
    case 'plant': {
      const value = excerpt(action.value, 50);
      return say.actions.setStored(action.key, value);
    }
    case 'click': {
      const [spot, answer] = [spotOf(action.at), answerOf(action, step)];
      return say.actions.click(it, spot, answer);
    }
    case 'double-click':
      return say.actions.doubleClick(it);
    case 'right-click':
      return say.actions.rightClick(it);
    case 'hover':
      return say.actions.pointAt(it);
    case 'hold':
      return say.actions.pressAndHold(it);
    case 'wheel':
      return say.actions.wheel(it);
    case 'drag': {
      const way = directionOf(action.to[0] - action.from[0], action.to[1] - action.from[1]);
      return say.actions.drag(it, way);
    }
    case 'stroke': {
      const [manner, way] = [say.actions.strokes[action.by], directionOf(...action.offset)];
      return say.actions.stroke(it, manner, way);
    }
    case 'point':
      return action.by === 'mouse' ? say.actions.pointAt(it) : say.actions.tap(it);
    case 'compose':
      return say.actions.compose(it, action.text, action.committed);
    case 'carry': {
      const goal = nameElement(step.destination ?? action.onto);
      return say.actions.dragOnto(it, goal);
    }
    case 'fill': {
      if (!action.value) return say.actions.empty(it);
      const value = excerpt(action.value, 100);
      return say.actions.fill(it, value, action.slowly);
    }
    case 'choose':
      return say.actions.choose(it, action.option);
    case 'press': {
      const time = action.held && durationOf(action.held.ms);
      const key = time ? say.actions.hold(action.key, time) : say.actions.press(action.key);
      return step.element ? say.actions.keyIn(it, key) : key;
    }
    case 'type':
      return say.actions.type(action.text);
    case 'scroll':
      return say.actions.scroll;
    case 'resize':
      return say.actions.resize;
    case 'wait': {
      const time = durationOf(step.elapsedMs || action.ms);
      return say.actions.wait(time);
    }
  }
}

function spotOf(spot: Spot | undefined): Text {
  if (!spot) return NOTHING;
  const [across, down] = spot.map((share) => Math.round(share * 100));
  return say.actions.atSpot(across, down);
}

function answerOf({ answer }: Action & { kind: 'click' }, step: Step): Text {
  const dialog = step.notes.find((note) => note.kind === 'dialog' && note.type !== 'alert');
  if (dialog?.kind !== 'dialog') return NOTHING;
  if (answer === false) return say.actions.andCancel;
  return dialog.type === 'prompt' && answer ? say.actions.andAnswer(answer) : say.actions.andAccept;
}

function directionOf(across: number, down: number): Text {
  if (Math.abs(across) >= Math.abs(down)) return across > 0 ? say.actions.right : say.actions.left;
  return down > 0 ? say.actions.down : say.actions.up;
}

function durationOf(ms: number): Text {
  const [minutes, seconds] = [Math.ceil(ms / 60_000), Math.ceil(ms / 1000)];
  return ms >= 120_000 ? say.actions.minutes(minutes) : say.actions.seconds(seconds);
}

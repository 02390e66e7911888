// Carries out an action with the mouse, a finger or the keys.
import { HOLD_MS, type Action } from '../record/action.js';
import { compositionCalls } from '../record/composition.js';
import type { Aim } from '../record/protocol.js';
import type { ElementRef } from '../record/view.js';
import { mouse, type MouseStroke } from './mouse.js';
import type { Tab } from './tab.js';

type Point = Pick<Aim, 'x' | 'y'>;

const HOLD_FRAMES = 16;

/** The control that an action is for, once it is in reach. */
export interface Grip {
  index: number;
  aim: Aim;
  /** The phone's page listens for touches here. */
  byTouch: boolean;
  hearsKeys: boolean;
  /** What the mouse brings up on its way is to be told from what the press does. */
  isClose: boolean;
  /** For a carry, the index of the destination. */
  onto?: number;
  /** Is called between the two halves of a click. */
  whileDown?: () => Promise<unknown>;
}

export async function actOnPage(tab: Tab, action: Action): Promise<void> {
  if (action.kind === 'press') await press(tab, action);
  if (action.kind === 'type') await tab.page.keyboard.type(action.text);
  if (action.kind === 'plant') await tab.probe.call('plant', action.key, action.value);
  if (action.kind === 'back') await tab.probe.call('back');
  if (action.kind === 'resize') await tab.probe.call('resize');
  if (action.kind === 'scroll') await tab.probe.call('scrollDown');
}

/** Returns where a carried thing was dropped. */
export async function actOnControl(tab: Tab, action: Action, grip: Grip): Promise<ElementRef | undefined> {
  const { aim, index } = grip;
  if (action.dry) return void (await approach(tab, action, grip));
  if (action.placebo) return void (await tab.probe.call('announceChange', index));
  if (action.misreports) await tab.probe.call('misreport', index, action.misreports);
  const movesFirst = aim.endsHover || (aim.hearsHover && grip.isClose);
  if (movesFirst && !grip.byTouch && action.kind === 'click') await hover(tab, aim);
  // A press enters the element by itself. The move before it is only for a page that follows the mouse.
  const click: MouseStroke[] = [...(aim.hearsMoves ? (['mouseMoved'] as const) : []), 'mousePressed', 'mouseReleased'];
  switch (action.kind) {
    case 'click':
      if (grip.byTouch && !(await tap(tab, aim))) break;
      if (grip.whileDown) await mouse(tab, aim, click.splice(0, click.length - 1)).then(grip.whileDown);
      await mouse(tab, aim, click);
      break;
    case 'double-click':
      await mouse(tab, aim, click);
      if (action.gapMs) {
        await tab.probe.call('untilQuiet');
        await tab.probe.call('pass', action.gapMs, 4);
      }
      await mouse(tab, aim, ['mousePressed', 'mouseReleased'], { clickCount: 2 });
      break;
    case 'right-click':
      await mouse(tab, aim, click, { button: 'right' });
      break;
    case 'hover':
      await mouse(tab, aim, ['mouseMoved']);
      break;
    case 'wheel':
      await tab.cdp.send('Input.dispatchMouseEvent', {
        type: 'mouseWheel',
        x: aim.x,
        y: aim.y,
        deltaX: 0,
        deltaY: 120,
      });
      break;
    case 'hold':
      await stroke(tab, grip, undefined, HOLD_MS);
      break;
    case 'drag': {
      const end = (await tab.probe.call('pointAt', index, action.to)) ?? aim;
      await stroke(tab, grip, end, 50);
      break;
    }
    case 'carry':
      return tab.probe.call('carry', index, grip.onto ?? index);
    case 'choose':
      await tab.probe.call('enter', index, action.option, false);
      break;
    case 'fill':
      if (action.unnoticed) await tab.probe.call('setValue', index, action.value);
      else await (action.slowly ? tab.probe.call('typeSlowly', index, action.value) : fill(tab, grip, action.value));
      break;
    case 'compose':
      await tab.probe.call('clearField', index);
      for (const [method, params] of compositionCalls(action)) {
        await tab.cdp.send(method, params);
        // Real events never share a millisecond, and a page may tell its renders apart by the clock.
        await tab.probe.call('pass', 1, 1);
      }
      break;
    case 'press':
      await tab.probe.call('focus', index);
      await press(tab, action);
      break;
    default:
      throw new TypeError(`A "${action.kind}" has no control.`);
  }
  return undefined;
}

/** All that an action does short of the press. */
async function approach(tab: Tab, action: Action, { aim, index, byTouch }: Grip): Promise<void> {
  if (!byTouch && action.kind !== 'fill' && action.kind !== 'choose') await hover(tab, aim);
  await tab.probe.call('focus', index);
  if (action.kind === 'hold') await tab.probe.call('pass', HOLD_MS, HOLD_FRAMES);
  if (action.escapes) await tab.page.keyboard.press('Escape');
}

export function parkMouse(tab: Tab): Promise<void> {
  return mouse(tab, { x: 0, y: 0 }, ['mouseMoved']);
}

async function hover(tab: Tab, point: Point): Promise<void> {
  await mouse(tab, point, ['mouseMoved']);
  await tab.probe.call('untilQuiet');
}

/** Returns whether a click follows the touch. */
async function tap(tab: Tab, point: Point): Promise<boolean> {
  const answers = await Promise.all([tab.probe.call('touch', 'start', point), tab.probe.call('touch', 'end', point)]);
  return answers.every(Boolean);
}

/** Goes down on the control, to the end if there is one, and up again, with `pauseMs` of the page's time at each stop. */
async function stroke(tab: Tab, { aim, byTouch }: Grip, end: Point | undefined, pauseMs: number): Promise<void> {
  const pause = (): Promise<unknown> => tab.probe.call('pass', pauseMs, pauseMs === HOLD_MS ? HOLD_FRAMES : 1);
  const last = end ?? aim;
  await (byTouch ? tab.probe.call('touch', 'start', aim) : mouse(tab, aim, ['mouseMoved', 'mousePressed']));
  await pause();
  if (end) {
    await tab.probe.call('glide', aim, end, byTouch);
    await (byTouch ? tab.probe.call('touch', 'move', end) : mouse(tab, end, ['mouseMoved'], { held: true }));
    await pause();
  }
  await (byTouch ? tab.probe.call('touch', 'end', last) : mouse(tab, last, ['mouseReleased']));
}

async function press(tab: Tab, { key, held }: Action & { kind: 'press' }): Promise<void> {
  const keys = key.split(/\+(?=.)/);
  for (const one of keys) await tab.page.keyboard.down(one);
  // A game that looks at the keys once a frame must find this one down.
  await tab.probe.call('pass', held?.ms ?? 32, held?.frames ?? 2);
  for (const one of keys.reverse()) await tab.page.keyboard.up(one);
}

async function fill(tab: Tab, { index, hearsKeys }: Grip, value: string): Promise<void> {
  // For a page that listens for keys and not for input, the last character comes as a key.
  const lastKey = hearsKeys ? /[\w.]$/.exec(value)?.[0] : undefined;
  const takesKeys = await tab.probe.call('enter', index, lastKey ? value.slice(0, -1) : value, hearsKeys);
  if (!takesKeys || !hearsKeys) return;
  // No key types Hangul or nothing, so one that types nothing tells of those.
  await tab.page.keyboard.press(lastKey ?? 'Shift');
  await tab.probe.call('endEntry', index);
}

// Trails that the gate's explorer would not take by itself.
import { Run, type Lab } from '../../gate/experiment/lab.js';
import { fieldsBySubmitter, fillings } from '../../gate/explore/forms.js';
import { targetFor, WAIT_FOR_SAVE, type Action } from '../../gate/record/action.js';
import { isUsable } from '../../gate/record/controls.js';
import { markersIn } from '../../gate/record/markers.js';
import { shortcutTo } from '../../gate/record/routes.js';
import { actionsOf, type Trail } from '../../gate/record/trail.js';
import type { Control } from '../../gate/record/view.js';
import { usesIn } from './uses.js';
import { namedIn } from './wording.js';

const MOST_MOVES_OF_AN_ACTION = 6;
const MOST_LONG_TRAILS = 6;
const MOST_UNUSED_CONTROLS = 20;
const QUOTED = /"([^"]+)"|“([^”]+)”|(?<!\w)['‘]([^'’]+)['’](?!\w)/g;

const LONG_TEXT =
  'Marlow walked the whole length of the harbour before breakfast, counted every boat that had come in overnight, ' +
  'bought bread from the stall by the old crane, argued kindly about the weather with two fishermen, and wrote ' +
  'all of it down in a green notebook so that nobody could ever doubt it afterwards in Wexley';

/** Does what the persona said, as far as its words name controls. It may know a code or an order that opens a way. */
export async function followPersona(lab: Lab, actions: readonly string[]): Promise<Trail> {
  const run = await Run.start(lab, { screen: 'desktop', seed: 1, actions: [] });
  for (const text of actions) {
    const values = [...text.matchAll(QUOTED)].map(([, ...forms]) => forms.find(Boolean) ?? '');
    const used = new Set<string>();
    for (let move = 0; move < MOST_MOVES_OF_AN_ACTION && !run.isOver; move++)
      await run.do(...nextMove(text, values, run.last.view.controls.filter(isUsable), used));
    const last = run.last.action;
    const endings: Action[] = [];
    if (last.kind === 'fill' && /\bEnter\b(?!\s+\S*["'“])|엔터/.test(text))
      endings.push({ kind: 'press', key: 'Enter', target: last.target });
    if (/\breload|refresh the page|새로 ?고침/i.test(text)) endings.push(WAIT_FOR_SAVE, { kind: 'reload' });
    await run.do(...endings);
  }
  return run.trail;
}

/** Takes what it types out of `values`, and adds what it uses to `used`. */
function nextMove(text: string, values: string[], usable: Control[], used: Set<string>): Action[] {
  const fresh = usable.filter(({ key }) => !used.has(key));
  const named = namedIn(text, fresh, ({ name }) => name);
  const isLabel = (value: string): boolean => usable.some(({ name }) => name.toLowerCase() === value.toLowerCase());
  const value = values.find((one) => !isLabel(one));
  const list = fresh.find(({ kind, field }) => kind === 'choice' && field?.options?.includes(value ?? '\0'));
  const field = list ?? [...named, ...fresh].find(({ kind }) => kind === 'text');
  if (value !== undefined && field) {
    values.splice(values.indexOf(value), 1);
    used.add(field.key);
    const target = targetFor(field);
    return [list ? { kind: 'choose', target, option: value } : { kind: 'fill', target, value }];
  }
  const control = named.find(({ field }) => !field);
  if (!control) return [];
  for (const { key, name } of usable) if (name === control.name) used.add(key);
  const empty = (fieldsBySubmitter(usable).get(control) ?? []).filter(
    (one) => one.kind === 'text' && !one.field?.value,
  );
  return [...fillings(empty, usable, 0), { kind: 'click', target: targetFor(control) }];
}

/** The explorer's budget may end before it gets to the control that a lead is about. One of each sort is clicked. */
export async function clickUnusedControls(lab: Lab, trails: readonly Trail[]): Promise<Trail[]> {
  const used = new Set(
    trails.flatMap(({ steps }) => steps.flatMap(({ control, done }) => (done && control?.sort) || [])),
  );
  const played: Trail[] = [];
  for (const { screen, seed, steps } of trails) {
    for (const control of steps.flatMap(({ view }) => view.controls)) {
      if (played.length >= MOST_UNUSED_CONTROLS) return played;
      if (used.has(control.sort) || control.field || !isUsable(control)) continue;
      used.add(control.sort);
      const click = { kind: 'click', target: targetFor(control) } as const;
      played.push(await lab.replay({ screen, seed, actions: [...shortcutTo(steps, control.key), click] }));
    }
  }
  return played;
}

/** The explorer types single words, and only long text gets cut off. */
export async function repeatWithLongText(lab: Lab, trails: readonly Trail[]): Promise<Trail[]> {
  const isWordy = (action: Action) => action.kind === 'fill' && markersIn(action.value).length > 0;
  const ways = new Map<string, { trail: Trail; route: Action[] }>();
  for (const { trail, index, step, who } of trails.flatMap(usesIn)) {
    const route = actionsOf(trail.steps.slice(0, index + 1));
    const showsTyped = markersIn(step.texts.join()).length > 0;
    if (showsTyped && route.some(isWordy) && route.length < (ways.get(who)?.route.length ?? Infinity))
      ways.set(who, { trail, route });
  }
  const played: Trail[] = [];
  for (const { trail, route } of [...ways.values()].slice(0, MOST_LONG_TRAILS)) {
    const longer = route.map((action) => (isWordy(action) ? { ...action, value: LONG_TEXT } : action));
    played.push(await lab.replay({ screen: trail.screen, seed: trail.seed, actions: longer }));
  }
  return played;
}

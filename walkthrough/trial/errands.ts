// Trails that the gate's explorer would not take by itself.
import { fieldsBySubmitter, fillings } from '../../gate/explore/forms.js';
import { targetFor, WAIT_FOR_SAVE, type Action } from '../../gate/record/action.js';
import { markersIn } from '../../gate/record/markers.js';
import { actionsOf, type Trail } from '../../gate/record/trail.js';
import { isUsable, type Control } from '../../gate/record/view.js';
import { usesIn, type Witness } from './witness.js';
import { namedIn } from './wording.js';

const MOST_MOVES_OF_AN_ACTION = 6;
const MOST_LONG_TRAILS = 6;
const QUOTED = /"([^"]+)"|“([^”]+)”|(?<!\w)['‘]([^'’]+)['’](?!\w)/g;

const LONG_TEXT =
  'Marlow walked the whole length of the harbour before breakfast, counted every boat that had come in overnight, ' +
  'bought bread from the stall by the old crane, argued kindly about the weather with two fishermen, and wrote ' +
  'all of it down in a green notebook so that nobody could ever doubt it afterwards in Wexley';

/** Does what the persona said, as far as its words name controls. It may know a code or an order that opens a way. */
export async function followPersona(witness: Witness, actions: readonly string[]): Promise<Trail> {
  const trail = await witness.walk({ screen: 'desktop', seed: 1 }, []);
  for (const text of actions) {
    const values = [...text.matchAll(QUOTED)].map(([, ...forms]) => forms.find(Boolean) ?? '');
    const used = new Set<string>();
    for (let move = 0; move < MOST_MOVES_OF_AN_ACTION && !witness.stranded; move++) {
      const usable = witness.view.controls.filter(isUsable);
      for (const action of nextMove(text, values, usable, used)) if (!witness.stranded) await witness.act(action);
    }
    const last = trail.steps.at(-1)?.action;
    const endings: Action[] = [];
    if (last?.kind === 'fill' && /\bEnter\b(?!\s+\S*["'“])|엔터/.test(text))
      endings.push({ kind: 'press', key: 'Enter', target: last.target });
    if (/\breload|refresh the page|새로 ?고침/i.test(text)) endings.push(WAIT_FOR_SAVE, { kind: 'reload' });
    for (const action of endings) if (!witness.stranded) await witness.act(action);
  }
  return trail;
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

/** The explorer types single words, and only long text gets cut off. */
export async function repeatWithLongText(witness: Witness, trails: readonly Trail[]): Promise<Trail[]> {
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
    played.push(await witness.walk(trail, longer));
  }
  return played;
}

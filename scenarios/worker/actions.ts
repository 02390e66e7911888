import { setTimeout as sleep } from 'node:timers/promises';
import { TranslatedError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import type { Dialogs } from '../driver/dialogs.js';
import type { Control, Driver } from '../driver/driver.js';
import type { Finder } from '../finder/finder.js';
import { look, lookForText, type Sighted } from '../finder/look.js';
import { isSameName } from '../inspector/names.js';
import type { Kind } from '../inspector/roles.js';
import { meansChecked, type Action, type Direction, type LearnedCall, type Named } from '../steps/command.js';
import { addressOf, type Plan } from './plan.js';

export const MOST_SCROLLS = 60;
const MOST_OPTIONS_SHOWN = 20;

/** What one command works with. */
export interface Tools {
  plan: Plan;
  driver: Driver;
  dialogs: Dialogs;
  finder: Finder;
  find: (wanted: Named, kind: Kind) => Promise<Sighted>;
}

export async function perform(action: Action | LearnedCall, tools: Tools): Promise<unknown> {
  const { driver, find, finder, plan } = tools;
  switch (action.do) {
    case 'open':
      return open(action, tools);
    case 'wait':
      return sleep(action.seconds * 1000);
    case 'click':
      return pointAt(await find(action, 'button')).click();
    case 'double-click':
      return pointAt(await find(action, 'pointer')).doubleClick();
    case 'long-press':
      return pointAt(await find(action, 'pointer')).longPress();
    case 'hover':
      return pointAt(await find(action, 'pointer')).hover();
    case 'swipe-on':
      return pointAt(await find(action, 'pointer')).swipe(action.direction);
    case 'scroll-until':
      return scrollUntil(action, tools);
    case 'check':
    case 'uncheck':
      return setChecked(await find(action, 'toggle'), action.do === 'check', tools);
    case 'fill':
    case 'select':
      return setField(action, tools);
    case 'fill-variable':
      return controlOf(await find(action, 'field')).fill(variableOf(action.text, plan), true);
    case 'press-in':
      return controlOf(await find(action, 'field')).press(action.text);
    default:
      return driver.perform(action, finder);
  }
}

export async function open(
  { text, status }: { text: string; status?: number },
  tools: Pick<Tools, 'driver' | 'finder' | 'plan'>,
): Promise<void> {
  const { driver, finder, plan } = tools;
  // An app has no address of its own.
  const address = plan.url ? addressOf(text, plan) : text;
  if (plan.url && !/^https?:/.test(address)) throw new TranslatedError(say.steps.badAddress(text));
  const answered = Number((await driver.perform({ do: 'open', text: address }, finder)) ?? 200);
  if (status === undefined ? answered >= 400 : answered !== status)
    throw new TranslatedError(say.steps.badStatus(text, answered));
}

const pointAt = ({ view, target }: Sighted): Control => view.control(target);
const controlOf = ({ view, ref }: Sighted): Control => view.control(ref);

async function setChecked(toggle: Sighted, isChecked: boolean, { finder }: Tools): Promise<void> {
  if (toggle.isChecked === isChecked) return;
  await pointAt(toggle).click();
  // It may be gone by now, as a ticked task is from a list of open ones.
  await finder.until(
    async () => (await toggle.view.ask('isChecked', toggle.ref)) !== !isChecked,
    () => say.steps.checkboxUnchanged,
  );
}

/** Each sort of field takes a value in its own way. */
async function setField({ text, ...wanted }: Named & { text: string; do: string }, tools: Tools): Promise<unknown> {
  const field = await tools.find(wanted, 'field');
  if (field.type === 'toggle') return setChecked(field, meansChecked(text), tools);
  if (field.type === 'group')
    return setChecked(await tools.find({ name: text, area: wanted.name }, 'toggle'), true, tools);
  if (field.type === 'select') return controlOf(field).select(await optionNamed(text, field, wanted.name, tools));
  if (field.type !== 'list' && wanted.do === 'fill') return controlOf(field).fill(text);
  await controlOf(field).click();
  return controlOf(await tools.find({ name: text }, 'option')).click();
}

/** Options may load late. A picker wheel does not tell its own. */
async function optionNamed(text: string, { view, ref }: Sighted, name: string, { finder }: Tools): Promise<string> {
  let options: string[] | undefined;
  const labelOf = () => (options ? options.find((label) => isSameName(label, text)) : text);
  const listed = () => options?.slice(0, MOST_OPTIONS_SHOWN).map((label) => `"${label}"`);
  await finder.until(
    async () => ((options = await view.ask('optionsOf', ref)), labelOf() !== undefined),
    () => say.steps.noSuchOption(name, text, listed()?.join(', ')),
  );
  return labelOf() ?? text;
}

function variableOf(name: string, { variables }: Plan): string {
  const value = (variables ?? process.env)[name];
  if (value === undefined) throw new TranslatedError(say.steps.unsetVariable(name));
  return value;
}

/** At the end of a list it waits a step's time for more to load. */
async function scrollUntil({ text, direction }: { text: string; direction: Direction }, tools: Tools): Promise<void> {
  const { driver, finder, plan } = tools;
  const isThere = async () =>
    (await lookForText(driver.view, { text }, true)).state !== 'absent' ||
    (await look(driver.view, { name: text, kind: 'any', hasActed: true })).state !== 'none';
  let [layout, movedAt] = [await driver.view.ask('layout'), performance.now()];
  for (let scrolls = 0; !(await isThere());) {
    if (scrolls === MOST_SCROLLS) throw finder.failure(say.steps.notSeenInScrolls(text, MOST_SCROLLS));
    if (performance.now() - movedAt > plan.timeoutMs) throw finder.failure(say.steps.scrolledToEnd(text, direction));
    await driver.scroll(direction);
    await sleep(100);
    const now = await driver.view.ask('layout');
    if (now !== layout) [layout, movedAt, scrolls] = [now, performance.now(), scrolls + 1];
  }
}

// Moves about an app without changing its data, as someone does who looks for what they have just entered.
import { SUBMITS } from '../../../language/forms.js';
import { PAGES, SORTS } from '../../../language/lists.js';
import { DESTROYS, EVERYTHING, LOGS_OUT, OPENS, OPENS_MENU, UNDOES } from '../../../language/words.js';
import { clickOn, targetFor, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { pageOf } from '../../record/routes.js';
import { rowOf } from '../../record/rows.js';
import type { Exploration, Step } from '../../record/trail.js';
import type { Control, View } from '../../record/view.js';
import type { Run } from '../lab.js';
import { isCalledASort } from '../lists/tools.js';
import { lookBehind } from '../saving/reload.js';
import { isClickable } from './staleness.js';

const MOST_STOPS = 16;
/** On a screen with no more buttons than this, all are tried. */
const FEW_BUTTONS = 10;
const MOST_STEPS_BACK = 3;

function leadsElsewhere(control: Control, view: View): boolean {
  return isClickable(control) && /^link #?\//.test(control.sort) && control.sort !== `link ${pageOf(view)}`;
}

/** The keys of buttons that bring up links, as the menu of a phone does. */
function menusIn({ trails }: Exploration): Set<string> {
  const opensLinks = ({ control, view }: Step, before: View | undefined): boolean => {
    if (before?.url !== view.url || control?.kind !== 'button' || !OPENS_MENU.test(control.name)) return false;
    const links = view.controls.filter((one) => leadsElsewhere(one, view));
    return links.length > 1 && links.some((link) => !before.controls.some(({ key }) => key === link.key));
  };
  const steps = trails.flatMap((trail) =>
    trail.steps.filter((step, index) => opensLinks(step, trail.steps[index - 1]?.view)),
  );
  return new Set(steps.map(({ control }) => control?.key ?? ''));
}

/** A filter with no "All", or a row of buttons that the tour left out, may lead to other rows. `form` is the entry's own. */
export function hasOtherViews(view: View, tour: readonly Step[], form: number | undefined): boolean {
  const used = new Set(tour.map(({ control }) => control?.family));
  const isFilter = (one: Control): boolean => {
    const options = [one.name, ...(one.field?.options ?? [])];
    if (one.kind === 'choice' || one.picker)
      return !isCalledASort(one, view) && !options.some((label) => EVERYTHING.test(label) || SORTS.test(label));
    return one.kind === 'button' && one.chosen === true && !EVERYTHING.test(one.name);
  };
  return view.controls.some(
    (one) =>
      isUsable(one) &&
      (one.form === undefined || one.form !== form) &&
      !used.has(one.family) &&
      isFilter(one) &&
      !rowOf(one, view, 2),
  );
}

/** Each has a name under which it is made only once. Those that stay on the screen come first. */
function doorsIn(view: View, menus: ReadonlySet<string>): [id: string, action: Action][] {
  const page = pageOf(view);
  const buttons = view.controls.filter(
    (one) =>
      isClickable(one) &&
      one.kind !== 'link' &&
      !DESTROYS.test(one.name) &&
      !UNDOES.test(one.name) &&
      !menus.has(one.key),
  );
  const isView = ({ role, name }: Control): boolean =>
    role === 'tab' || EVERYTHING.test(name) || OPENS.test(name) || PAGES.test(name);
  const mayRedraw = ({ name, native }: Control): boolean =>
    buttons.length <= FEW_BUTTONS && !native && !SUBMITS.test(name);
  const filters = view.controls.flatMap((one): [string, Action][] => {
    const option = isUsable(one) && one.field?.options?.find((label) => EVERYTHING.test(label));
    return option && option !== one.field?.value
      ? [[`${page} ${one.key}`, { kind: 'choose', target: targetFor(one), option }]]
      : [];
  });
  const clicks = (controls: Control[], idOf: (control: Control) => string): [string, Action][] =>
    controls.map((one) => [idOf(one), clickOn(one)]);
  const links = view.controls.filter((one) => leadsElsewhere(one, view) && !LOGS_OUT.test(one.name));
  const local = buttons.filter(
    (one) => !(one.role === 'tab' && one.chosen) && (isView(one) || (mayRedraw(one) && !one.managed)),
  );
  return [
    ...filters,
    ...clicks(local, ({ key }) => `${page} ${key}`),
    ...clicks(
      links.filter(({ sort }) => !/\/[*#]/.test(sort)),
      ({ sort }) => sort,
    ),
    ...clicks(
      view.controls.filter((one) => isUsable(one) && menus.has(one.key)),
      ({ key }) => `${page} ${key}`,
    ),
  ];
}

/** Returns the action that brought it up, if one did. */
export async function lookFor(
  run: Run,
  isThere: (view: View) => boolean,
  exploration: Exploration,
): Promise<Action | undefined> {
  const menus = menusIn(exploration);
  const tried = new Set([`link ${pageOf(run.last.view)}`]);
  while (tried.size <= MOST_STOPS && !run.isOver) {
    const [id, action] = doorsIn(run.last.view, menus).find(([one]) => !tried.has(one)) ?? [];
    if (!id || !action) return undefined;
    tried.add(id);
    await lookBehind(run, action);
    if (isThere(run.last.view)) return action;
  }
  return undefined;
}

/** Goes to another screen and comes back, with no load of the page. Returns whether that could be done. */
export async function leaveAndReturn(run: Run, exploration: Exploration): Promise<boolean> {
  const { view } = run.last;
  const from = run.trail.steps.length;
  const linkIn = (one: View): Control | undefined => one.controls.find((control) => leadsElsewhere(control, one));
  const menus = menusIn(exploration);
  const menu = view.controls.find((one) => isUsable(one) && menus.has(one.key));
  const tab = view.controls.find((one) => isClickable(one) && one.role === 'tab' && one.chosen);
  const otherTab = view.controls.find((one) => isClickable(one) && one.family === tab?.family && !one.chosen);
  if (!linkIn(view) && menu) await run.do(clickOn(menu));
  const link = linkIn(run.last.view);
  if (link) await run.do(clickOn(link));
  else if (tab && otherTab) await run.do(clickOn(otherTab), clickOn(tab));
  else if (view.url !== run.trail.steps[0]?.view.url) await stepOutAndIn(run);
  else return false;
  if (link && run.last.view.url !== view.url && !run.last.loaded) await run.do({ kind: 'back' });
  const steps = run.trail.steps.slice(from);
  return !run.isOver && run.last.view.url === view.url && steps.every(({ loaded, done }) => done && !loaded);
}

async function stepOutAndIn(run: Run): Promise<void> {
  const { steps } = run.trail;
  const arrival = steps[steps.findLastIndex(({ view }) => view.url !== run.last.view.url) + 1];
  if (arrival) await run.do({ kind: 'back' }, arrival.action);
}

export async function goBackTo(run: Run, url: string): Promise<boolean> {
  for (let count = 0; count < MOST_STEPS_BACK && run.last.view.url !== url && !run.isOver; count++)
    await run.do({ kind: 'back' });
  return run.last.view.url === url;
}

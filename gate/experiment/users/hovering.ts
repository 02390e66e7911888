// Opens a menu by pointing at it on the desktop, and then looks for its items on the phone.
import { waitFor, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { without } from '../../record/text.js';
import type { Exploration, Step, Trail } from '../../record/trail.js';
import type { Control, ElementRef } from '../../record/view.js';
import { Run, type Lab } from '../lab.js';

/** With fewer controls it is a tooltip, or the button of a card. */
const FEWEST_ITEMS = 2;
/** A menu may wait to see whether the mouse stays. */
const LINGER = waitFor(1000, 10);

export interface HoverMenu {
  mouse: Trail;
  finger: Trail;
  items: Control[];
  /** It is mostly text to read, as a card of details is. */
  isCard: boolean;
}

export async function* hoverMenus({ trails }: Exploration, lab: Lab): AsyncIterable<HoverMenu> {
  const { seed = 1, steps = [] } = trails.find((trail) => trail.steps[0]?.hoverHosts) ?? {};
  const hosts = steps[0]?.hoverHosts ?? [];
  const point = (element: ElementRef, by: 'mouse' | 'finger'): Action[] => [{ kind: 'point', element, by }, LINGER];
  // One visit tells which of them are worth a visit of their own.
  const tour =
    hosts.length > 0 &&
    (await lab.replay({ screen: 'desktop', seed, actions: hosts.flatMap((host) => point(host, 'mouse')) }));
  for (const [index, host] of hosts.entries()) {
    if (!tour || newItems(tour.steps[index * 2], tour.steps[index * 2 + 2]).length < FEWEST_ITEMS) continue;
    const mouse = await Run.start(lab, { screen: 'desktop', seed, actions: point(host, 'mouse') });
    const shown = newItems(mouse.trail.steps[0], mouse.last);
    if (shown.length < FEWEST_ITEMS || isOfferedElsewhere(shown, host, trails)) continue;
    // What time alone brings up is no menu.
    const idle = await Run.start(lab, { screen: 'desktop', seed, actions: [LINGER, LINGER] });
    const items = newItems(idle.last, mouse.last).filter((item) => shown.includes(item));

    const finger = await Run.start(lab, { screen: 'phone', seed, drawn: true, actions: point(host, 'finger') });
    const { trail } = finger;
    if (items.length < FEWEST_ITEMS || finger.isOver || !trail.steps[1]?.done) continue;
    await finger.do(...point(host, 'finger'));
    if (finger.trail.steps.some((step) => offers(step, items))) continue;
    const prose = without(mouse.last.view.texts, idle.last.view.texts).filter(
      (text) => !items.some(({ name }) => name.includes(text)),
    );
    yield { mouse: mouse.trail, finger: trail, items, isCard: prose.length > items.length };
  }
}

function newItems(before: Step | undefined, after: Step | undefined): Control[] {
  const isItem = (one: Control): boolean => isUsable(one) && one.name !== '' && (one.native ?? one.wiring !== 'none');
  const wasThere = ({ name }: Control): boolean => before?.view.controls.some((one) => one.name === name) ?? true;
  return after?.view.controls.filter((one) => isItem(one) && !wasThere(one)) ?? [];
}

/** The search clicks with a mouse even on the phone, so what it brought up at the host itself says nothing of a finger. */
function isOfferedElsewhere(items: Control[], host: ElementRef, trails: Trail[]): boolean {
  const isAtHost = ({ element }: Step): boolean =>
    element !== undefined &&
    (element.path.join().includes(host.path.join()) || (element.name !== '' && host.name.startsWith(element.name)));
  return trails.some(
    ({ screen, steps }) =>
      screen === 'phone' &&
      steps.some(
        (step, index) =>
          /^(open|click)$/.test(step.action.kind) &&
          !isAtHost(step) &&
          offers(step, items) &&
          !offers(steps[index - 1], items),
      ),
  );
}

function offers(step: Step | undefined, items: Control[]): boolean {
  const isLike = (one: Control, item: Control): boolean =>
    one.name === item.name || one.field?.options?.includes(item.name) === true;
  return step?.view.controls.some((one) => items.some((item) => isLike(one, item))) ?? false;
}

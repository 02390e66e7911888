// Which of the rendered elements a user would try.
import { holds } from '../../page/tree.js';
import type { Control, ControlKind } from '../record/view.js';
import { isCovered, isObstructed, screenCover } from './cover.js';
import { describeControl } from './describe-control.js';
import { isUnreadSinceOpening } from './field-reads.js';
import { isManagedByFramework } from './frameworks.js';
import { avoids, handsInHarm } from './harm.js';
import { hears, KEYS, PRESS } from './listeners.js';
import { labelOf } from './naming.js';
import { leadsToFile, leadsWithinApp } from './navigation.js';
import { viewport } from './patch.js';
import { identityOf, TOASTS, type Popup } from './popups.js';
import type { Seen } from './scan.js';
import { familyOf, sortControls } from './sorts.js';
import { isMentioned } from './wiring.js';

const MOST_IN_FAMILY = 100;
const MOST_CONTROLS = 500;
const BUTTON_ROLES = /^(button|tab|menuitem\w*|option|link|treeitem|combobox|slider)$/;
const TOGGLE_ROLES = /^(switch|checkbox|radio)$/;
/** Parts of a widget, which hear keys and presses only to move the focus among its real controls. */
const FRAME_ROLES = /^(dialog|alertdialog|menu|menubar|listbox|tablist|tabpanel|radiogroup|group|toolbar|region)$/;
const POINTING = [...PRESS, 'dblclick', 'contextmenu', 'mousemove', 'pointermove', 'dragstart', 'drop', 'wheel'];

const BOXES = 'input[type=checkbox], input[type=radio]';

const USING = [...POINTING, ...KEYS];

export interface Found {
  control: Control;
  seen: Seen;
}

export function findControls(elements: readonly Seen[], popup: Popup | undefined): Found[] {
  const found: Found[] = [];
  const kinds = new Map<Seen, ControlKind>();
  const families = new Map<string, number>();
  const forms: unknown[] = [];
  const drawers = new Map<Seen, boolean>();
  const cover = screenCover();
  const list = popup && /menu|listbox/.test(popup.element.role ?? '') && identityOf(popup);
  for (const seen of elements) {
    const kind = popup && seen.element.localName === 'body' ? undefined : kindOf(seen, kinds);
    if (!kind) continue;
    const box = seen.element.getBoundingClientRect();
    if (kind !== 'surface' && (box.width < 2 || box.height < 2)) continue;
    kinds.set(seen, kind);
    if (isHarmful(seen, kind) || (isOffScreen(box) && isInClosedDrawer(seen, drawers))) continue;
    // Behind a dialog, what is inert is covered. With nothing over it, it is not on offer.
    if (!cover && !popup && seen.element.closest('[inert]')) continue;
    const family = familyOf(seen, kind) + (list && holds(popup.element, seen.element) ? list : '');
    const place = families.get(family) ?? 0;
    families.set(family, place + 1);
    if (place >= MOST_IN_FAMILY || found.length >= MOST_CONTROLS) continue;

    const control = describeControl(seen, kind, family, place);
    const { form } = seen.element as Partial<HTMLInputElement>;
    if (isUnreadSinceOpening(seen.element)) control.unread = true;
    if (form) control.form = forms.includes(form) ? forms.indexOf(form) : forms.push(form) - 1;
    if (popup ? isOutside(seen.element, popup) : !control.disabled && isCovered(seen.element, cover))
      control.covered = true;
    else if (!control.disabled && control.role !== 'page' && place < 3 && isObstructed(seen.element))
      control.obstructed = true;
    found.push({ control, seen });
  }
  sortControls(found);
  return found;
}

/** A fixed panel that has slid off the screen. Its controls come up when it slides in, as those of a dialog do. */
function isInClosedDrawer({ parent }: Seen, known: Map<Seen, boolean>): boolean {
  if (!parent || parent.element.ownerDocument !== document) return false;
  const { element } = parent;
  const isClosed =
    known.get(parent) ??
    ((getComputedStyle(element).position === 'fixed' && isOffScreen(element.getBoundingClientRect())) ||
      isInClosedDrawer(parent, known));
  known.set(parent, isClosed);
  return isClosed;
}

function isOffScreen({ left, top, right, bottom }: DOMRect): boolean {
  return right <= 0 || bottom <= 0 || left >= viewport.innerWidth || top >= viewport.innerHeight;
}

function isHarmful(seen: Seen, kind: ControlKind): boolean {
  if (kind === 'text') return handsInHarm(seen.element);
  return /button|link|box/.test(kind) && avoids(seen.element, () => labelOf(seen));
}

function isOutside(element: Element, { element: popup, opener }: Popup): boolean {
  const isOpener = element === opener && getComputedStyle(element).pointerEvents !== 'none' && !screenCover();
  return !isOpener && !holds(popup, element);
}

function kindOf(seen: Seen, kinds: ReadonlyMap<Seen, ControlKind>): ControlKind | undefined {
  const { element, listeners, parent } = seen;
  // A library keeps a native field beside its own, only for the form to send.
  if (seen.faint && element.ariaHidden === 'true') return undefined;
  const role = element.role ?? '';
  if (TOGGLE_ROLES.test(role)) return 'toggle';
  const native = nativeKindOf(seen);
  if (native !== undefined) return native || undefined;
  if (element.localName === 'body') return hears(seen.pageWide, POINTING) ? 'surface' : undefined;
  if (element.localName === 'canvas') {
    return hears([...listeners, ...seen.above, ...seen.pageWide], [...POINTING, ...KEYS]) ? 'surface' : undefined;
  }
  if (BUTTON_ROLES.test(role)) return 'button';
  if (listeners.length > 0 && !hears(listeners, ['click']) && (FRAME_ROLES.test(role) || element.closest(TOASTS)))
    return undefined;
  // The insides of a chart or an icon are many, and are one thing to a user.
  if ((element as SVGElement).ownerSVGElement && !hears(listeners, PRESS) && seen.cursor !== 'pointer')
    return undefined;
  if (hears(listeners, USING) || element.getAttribute('draggable') === 'true') {
    const { width, height } = element.getBoundingClientRect();
    return width * height > 40_000 && seen.cursor !== 'pointer' ? 'surface' : 'box';
  }
  if (seen.faint || !parent) return undefined;
  if (seen.cursor === 'pointer' && parent.cursor !== 'pointer') return isWithinButton(seen, kinds) ? undefined : 'box';

  // What is left can only be heard by an ancestor. Parts of a control are no controls themselves.
  const delegates = hears(seen.above, PRESS);
  // A framework hands each element its own handlers, whatever listens at the top.
  if (isManagedByFramework(element) || (!delegates && !hears(seen.pageWide, PRESS)) || isWithinButton(seen, kinds))
    return undefined;
  const isItem =
    isMentioned(element, [...seen.above, ...seen.pageWide]) ||
    element.getAttributeNames().some((name) => name.startsWith('data-')) ||
    (delegates && isOneOfMany(element));
  return isItem ? 'box' : undefined;
}

/** False for a native element that is not worth trying. */
function nativeKindOf({ element, listeners, cursor }: Seen): ControlKind | false | undefined {
  const input = element as HTMLInputElement;
  switch (element.localName) {
    case 'button':
    case 'summary':
      return 'button';
    case 'a':
      if (!element.hasAttribute('href')) return undefined;
      return (leadsWithinApp(element) || leadsToFile(element) || hears(listeners, PRESS)) && 'link';
    case 'select':
      return 'choice';
    case 'textarea':
      return !input.readOnly && 'text';
    case 'input':
      if (/^(button|submit|reset|image|file)$/.test(input.type)) return 'button';
      if (input.type === 'checkbox' || input.type === 'radio') return 'toggle';
      if (input.type === 'range' || input.type === 'color') return 'slider';
      return !input.readOnly && 'text';
    case 'label': {
      const field = (element as HTMLLabelElement).control as HTMLInputElement | null;
      if (!field && missesItsSwitch(element)) return 'button';
      if (!field) return hears(listeners, ['click']) || cursor === 'pointer' ? undefined : false;
      if (field.localName !== 'input' || field.disabled || field.getBoundingClientRect().width >= 4) return false;
      return field.type === 'file' ? 'button' : /^(checkbox|radio)$/.test(field.type) && 'toggle';
    }
    default:
      return (element as HTMLElement).isContentEditable
        ? !element.parentElement?.isContentEditable && 'text'
        : undefined;
  }
}

/** A label names a field that is not there, while a hidden box that only a label could tick has none. */
function missesItsSwitch(label: Element): boolean {
  const boxes = label.hasAttribute('for') ? label.ownerDocument.querySelectorAll<HTMLInputElement>(BOXES) : [];
  return [...boxes].some(
    (box) =>
      box.id &&
      box.labels?.length === 0 &&
      (box.offsetWidth < 4 || getComputedStyle(box).opacity === '0') &&
      box.parentElement?.checkVisibility(),
  );
}

function isWithinButton(seen: Seen, kinds: ReadonlyMap<Seen, ControlKind>): boolean {
  for (let outer = seen.parent; outer; outer = outer.parent) {
    const kind = kinds.get(outer);
    if (kind && kind !== 'surface' && (kind !== 'box' || outer.cursor === 'pointer')) return true;
  }
  return false;
}

function isOneOfMany(element: Element): boolean {
  const twin = element.nextElementSibling ?? element.previousElementSibling;
  const isAlike = twin?.localName === element.localName && twin.classList[0] === element.classList[0];
  return (
    element.localName === 'li' ||
    (isAlike && element.childElementCount <= 1 && /^(div|td|img|rect|circle)$/.test(element.localName))
  );
}

// What is recorded of a control: what tells it from others, and how it stands.
import { nameOf } from '../../page/name.js';
import { opacityOf } from '../../page/visibility.js';
import { hash, maskNumbers } from '../record/text.js';
import type { Control, ControlKind } from '../record/view.js';
import { fileFieldOf } from './choosers.js';
import { describeField } from './fields.js';
import { isManagedByFramework } from './frameworks.js';
import { isAllowed } from './harm.js';
import { wasPressable } from './listeners.js';
import { labelOf, plainRoleOf, stableIdOf } from './naming.js';
import type { Seen } from './scan.js';
import { gesturesOf, submitsIdleForm, wiringOf } from './wiring.js';

/** Data attributes that say how a control stands, not which one it is. */
const STATE_DATA = /state|highlight|selected|active|disabled|placeholder|focus|hover|pressed|checked|open/i;
const CHOSEN =
  /(^|[\s_-])(active|sel|selected|current|chosen|on|checked|pressed|correct|wrong|done|completed?)($|[\s_-])/i;
const LOCKED = /(^|[\s_-])(disabled|locked|inactive|unavailable|unaffordable)($|[\s_-])/i;

const MARKED =
  '[aria-selected=true], [aria-pressed=true], [aria-checked=true], [data-state=checked], [aria-current]:not([aria-current=false]), :checked';
const UNMARKED = '[aria-selected=false], [aria-pressed=false]';

/** The class by which a set of icons names one of them. */
const ICON = /\b(?:lucide|tabler-icon|fa|bi|ri|mdi|icon)-(?!solid|regular)([a-z]+(?:-[a-z]+)*)/;
const CHEVRON = '[class*=chevron], [class*=caret-down], [class*=angle-down]';
const ELLIPSIS = /(\.\.\.|…)\s*$/;
const TOOLTIP = '[data-tooltip], [aria-describedby], [class*=tooltip]';
const PREVIEW = ['preview', 'mockup', 'specimen'].map((word) => `[class*=${word} i], [id*=${word} i]`).join();

const seenUnwired = new WeakSet<Element>();

export function describeControl(seen: Seen, kind: ControlKind, family: string, place: number): Control {
  const { element } = seen;
  const name = kind === 'surface' ? (element.ariaLabel ?? '') : labelOf(seen);
  const isField = kind === 'text' || kind === 'choice' || kind === 'slider';
  const picker = pickerOf(element);
  // A label may show the value of its field.
  const called = isField ? stableIdOf(element) || maskNumbers(name) : picker ? place : name;
  const control: Control = {
    key: `${family} ${called} ${marksOf(element, name).slice(0, 80)}`,
    family,
    sort: family,
    id: stableIdOf(element) || undefined,
    place,
    role: element.localName === 'body' ? 'page' : plainRoleOf(element),
    name,
    kind,
    wiring: wiringOf(seen, kind),
    gestures: gesturesOf(seen, kind),
    picker,
  };
  const classes = element.getAttribute('class') ?? '';
  if (
    element.matches(':disabled, [aria-disabled=true], [aria-disabled=true] [role=slider]') ||
    seen.cursor === 'not-allowed'
  )
    control.disabled = true;
  if (control.disabled && kind === 'button' && looksBusy(element)) control.busy = true;
  const isStyledSo = (CHOSEN.test(classes) || LOCKED.test(classes)) && !element.matches(UNMARKED);
  if (isStyledSo || element.matches(MARKED)) control.chosen = true;
  if (kind === 'button' && !name) control.icon = iconOf(element);
  if (actsNatively(element)) control.native = true;
  if (submitsIdleForm(seen)) control.idleForm = true;
  if (control.wiring !== 'own' && wasPressable(element)) control.retired = true;
  if (control.wiring === 'own' && seenUnwired.has(element)) control.wiredLate = true;
  // React hands no events to a disabled button.
  else if (control.wiring !== 'own' && !element.matches(':disabled')) seenUnwired.add(element);
  if (control.wiring !== 'own' && kind === 'button' && isExhibit(element)) control.exhibit = true;
  if (seen.cursor === 'pointer') control.pointer = true;
  if (element.ariaExpanded === 'false') control.collapsed = true;
  if (kind !== 'link' && !isField && hasChevron(element, name)) control.chevron = true;
  if (element.ariaPressed === 'false') control.released = true;
  if (getComputedStyle(element).pointerEvents === 'none') control.fallsThrough = true;
  if (isManagedByFramework(element)) control.managed = true;
  if (isAllowed(element)) control.allowed = true;
  if (isField) control.field = describeField(element, name);
  else control.dress = dressOf(element);
  return control;
}

/** What tells it from others of its name. */
function marksOf(element: Element, name: string): string {
  const data = Object.entries((element as HTMLElement).dataset ?? {}).filter(([key]) => !STATE_DATA.test(key));
  // A plus begins with the same stroke as a minus.
  const strokes = name ? [] : [...(element.querySelector('svg')?.children ?? [])];
  const outline = strokes[0] && hash(strokes.map((one) => one.getAttribute('d') ?? one.outerHTML).join()).toString(36);
  // The address of a blob is new on each visit.
  const href = element.getAttribute('href')?.replace(/^(blob|data):.*/s, '$1');
  const marks = [stableIdOf(element), href, element.getAttribute('onclick'), outline];
  return [...marks, ...data.map(([, value]) => value)].join(' ').trim();
}

function iconOf(element: Element): string | undefined {
  return ICON.exec(element.querySelector('svg, i')?.getAttribute('class') ?? '')?.[1];
}

function hasChevron(element: Element, name: string): boolean {
  return /\p{L}/u.test(name) && (/[▼▾▸⌄]/.test(name) || element.querySelector(CHEVRON) !== null);
}

function pickerOf(element: Element): Control['picker'] {
  const fileField = fileFieldOf(element);
  if (fileField) return fileField.value ? 'filled' : 'empty';
  const { localName, role, ariaHasPopup, ariaExpanded } = element;
  const isPicker =
    role === 'combobox' || ariaHasPopup === 'listbox' || (ariaHasPopup === 'dialog' && element.closest('form'));
  if (!isPicker || localName === 'input' || localName === 'select') return undefined;
  if (ariaExpanded === 'true') return 'open';
  return element.hasAttribute('data-placeholder') || (!/\d/.test(element.textContent) && role !== 'combobox')
    ? 'empty'
    : 'filled';
}

function dressOf(element: Element): number {
  const around = [element.parentElement, element, element.firstElementChild];
  return hash(maskNumbers(around.map((one) => one?.getAttribute('class')).join() + element.textContent.slice(0, 40)));
}

function looksBusy(element: Element): boolean {
  const isEndless = ({ effect }: Animation): boolean => effect?.getTiming().iterations === Infinity;
  return (
    element.ariaBusy === 'true' ||
    ELLIPSIS.test(element.textContent || nameOf(element)) ||
    element.getAnimations({ subtree: true }).some(isEndless)
  );
}

function isExhibit(element: Element): boolean {
  const isGreyedOut = opacityOf(element) < 0.65 || getComputedStyle(element).filter.includes('grayscale');
  // A calculator of tips may keep a number there.
  const hasTooltip = element.matches(TOOLTIP) || /\p{L}/u.test(element.getAttribute('data-tip') ?? '');
  return isGreyedOut || hasTooltip || Boolean(element.parentElement?.closest(PREVIEW));
}

function actsNatively(element: Element): boolean {
  const { form, type } = element as Partial<HTMLButtonElement>;
  if (form && type !== 'button') return true;
  const link = element.closest('a[href]');
  if (link) return !/^\s*(#?|javascript:\s*(void\W*0\W*|;)?)\s*$/.test(link.getAttribute('href') ?? '');
  if (element.closest('label')?.control) return true;
  return element.closest('summary, [popovertarget], [commandfor], [interestfor], select') !== null;
}

// Of the elements that bear a name, which one a step means, and whether a person could use it now.
import { ancestry, holds, parentOf } from '../../page/tree.js';
import { hasPlace, isShown, isTransparent } from '../../page/visibility.js';
import { inArea } from './area.js';
import { CONTROL, looksClickable } from './controls.js';
import { coverOf } from './cover.js';
import { isInPopup, layerOf } from './popups.js';

/** `pointer` is whatever the mouse may rest on. `value` is a field or an output. */
export type Kind = 'button' | 'pointer' | 'field' | 'toggle' | 'option' | 'value' | 'any';

/** Such an element may be disabled or covered. */
export const isOnlyRead = (kind: Kind): boolean => kind === 'value' || kind === 'any';

export interface Terms {
  kind: Kind;
  area?: string;
  /** The scenario has pressed something since the page opened, so a dialog may be of its own making. */
  hasActed: boolean;
}

export interface Survey {
  /** `text` is plain text, with no sign that it can be clicked. `faded` may show once the pointer is on it. */
  state: 'none' | 'many' | 'text' | 'disabled' | 'faded' | 'covered' | 'ready';
  index: number;
  type?: 'select' | 'toggle' | 'list' | 'group' | 'output';
  /** Its label is drawn in its place. */
  hasStandIn?: boolean;
  isInPopup?: boolean;
}

const TOGGLE =
  '[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch], [role^=menuitem][aria-checked]';
const GROUP = 'fieldset, [role=radiogroup], [role=group]';
const FIELD = 'input, textarea, select, [contenteditable], [role=textbox], [role=combobox], [role=listbox]';
const BY_RANK = ['button, [role=button], [type=submit], [type=button]', 'a[href], [role=link]'];
const PLAIN_TEXT = BY_RANK.length + 1;

interface Match {
  index: number;
  /** What a person sees and points at. */
  element: Element;
  control: Element;
}

export function survey(elements: Element[], terms: Terms): Survey & { cover?: Element; element?: Element } {
  const matches = narrow(elements, terms);
  const [match] = matches;
  if (!match) return { state: 'none', index: -1 };
  const { index, element, control } = match;
  const isText = terms.kind === 'button' && rankOf(control) === PLAIN_TEXT;
  if (matches.length > 1) return { state: isText ? 'none' : 'many', index };
  const facts = {
    index,
    element,
    type: typeOf(control),
    hasStandIn: element !== control,
    isInPopup: isInPopup(element),
  };
  if (isOnlyRead(terms.kind)) return { ...facts, state: 'ready' };
  const cover = foreignCoverOf(match);
  if (isText) return { ...facts, state: 'text' };
  if (cover) return { ...facts, state: 'covered', cover };
  const isOff =
    control.closest(':disabled, [aria-disabled=true]') ?? control.matches('input[readonly], textarea[readonly]');
  if (isOff && terms.kind !== 'pointer' && !(isOff === true && terms.kind === 'button'))
    return { ...facts, state: 'disabled' };
  return { ...facts, state: isTransparent(element) && !control.matches(`${TOGGLE}, select`) ? 'faded' : 'ready' };
}

export function standInFor(control: Element): Element {
  const label = control.matches(TOGGLE) ? [...((control as HTMLInputElement).labels ?? [])].find(isShown) : undefined;
  return label && (!isShown(control) || coverOf(control)) ? label : control;
}

function narrow(elements: Element[], { kind, area, hasActed }: Terms): Match[] {
  const drawn = elements
    .map((control, index) => ({ index, control, element: standInFor(control) }))
    .filter(({ control, element }) => hasPlace(element) && fits(control, kind));
  // A button and the text inside it are one thing, and so are a checkbox and its label.
  const isPartOf = ({ control }: Match, other: Match) =>
    other.control !== control &&
    (holds(other.control, control) ||
      [...((other.control as HTMLInputElement).labels ?? [])].some((label) => holds(label, control)));
  const whole = inArea(
    drawn.filter((match) => !drawn.some((other) => isPartOf(match, other))),
    area,
  );
  if (whole.length < 2) return whole;

  const controls = preferring(whole, ({ control }) => rankOf(control) < PLAIN_TEXT);
  const onTop = controls.filter((match) => layerOf(match.element) && !foreignCoverOf(match));
  const beneath = controls.filter((match) => !onTop.includes(match));
  const isLayered = onTop.length > 0 && beneath.length > 0 && beneath.every(foreignCoverOf);
  const layer = isLayered ? (hasActed ? onTop : beneath) : controls;
  const bestRank = Math.min(...layer.map(({ control }) => rankOf(control)));
  const best = layer.filter(({ control }) => rankOf(control) === bestRank);
  const places = new Set(best.map(({ control }) => control.getAttribute('href')));
  const isOneLink = places.size === 1 && /^(?!#$|javascript:)./.test([...places][0] ?? '');
  return isOneLink ? best.slice(0, 1) : best;
}

function preferring<Item>(items: Item[], isBetter: (item: Item) => boolean): Item[] {
  return items.some(isBetter) ? items.filter(isBetter) : items;
}

function fits(control: Element, kind: Kind): boolean {
  if (kind === 'toggle') return control.matches(TOGGLE);
  if (kind === 'option') return control.matches('[role=option]');
  if (kind === 'value') return control.matches(`${FIELD}, output`);
  if (kind === 'any') return control.closest(CONTROL) !== null;
  return kind !== 'field' || control.matches(`${FIELD}, ${TOGGLE}, ${GROUP}`);
}

function rankOf(element: Element): number {
  const lineage = ancestry(element);
  const rank = BY_RANK.findIndex((selector) => lineage.some((outer) => outer.matches(selector)));
  if (rank !== -1) return rank;
  return element.matches(FIELD) || lineage.slice(0, 4).some(looksClickable) ? BY_RANK.length : PLAIN_TEXT;
}

function typeOf(control: Element): Survey['type'] {
  if (control.matches('select')) return 'select';
  if (control.matches(TOGGLE)) return 'toggle';
  if (control.matches(GROUP)) return 'group';
  if (control.matches('output')) return 'output';
  return control.matches(':is([role=combobox], [role=listbox]):not(input)') ? 'list' : undefined;
}

/** A field's floating label, or the button around a piece of text, is not in its way. */
function foreignCoverOf({ element, control }: Match): Element | undefined {
  const cover = coverOf(element);
  if (!cover || (holds(cover, element) && looksClickable(cover))) return undefined;
  const isDecoration =
    control.matches('input, textarea, select') &&
    holds(parentOf(element) ?? element, cover) &&
    cover.matches('label, label *, span, svg, svg *') &&
    cover.getBoundingClientRect().height <= element.getBoundingClientRect().height;
  return isDecoration ? undefined : cover;
}

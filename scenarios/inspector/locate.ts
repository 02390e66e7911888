// Of the nodes that bear a name, which one a step means, and whether a person could use it now.
import { ancestry, holds, isShown, type UiNode } from '../tree/node.js';
import { inArea } from './area.js';
import { bearersOf } from './names.js';
import { isInPopup, layerOf } from './popups.js';
import { isControl, isField, isGroup, isOnlyRead, isToggle, takesClicks, type Kind } from './roles.js';
import { textOf } from './text.js';

export interface Terms {
  name: string;
  kind: Kind;
  area?: string;
  /** The scenario has pressed something since the screen opened, so a dialog may be of its own making. */
  hasActed: boolean;
}

/** One of them, and its state. */
export interface Found {
  /** `text` is plain text, with no sign that it can be clicked. `faded` may show once the pointer is on it. */
  state: 'text' | 'disabled' | 'faded' | 'covered' | 'ready';
  ref: string;
  /** What a person sees and points at: itself, or the label that is drawn in its place. */
  target: string;
  cover?: string;
  type?: 'select' | 'toggle' | 'list' | 'group' | 'output';
  value: string;
  isChecked: boolean;
  isDisabled: boolean;
  isSecret: boolean;
  isInPopup: boolean;
}

export type Location = Found | { state: 'none' | 'many' };

const BY_RANK = ['button', 'link'];
const PLAIN_TEXT = BY_RANK.length + 1;

interface Match {
  /** What a person sees. */
  node: UiNode;
  control: UiNode;
}

export function locate(root: UiNode, terms: Terms): Location {
  let location: Location = { state: 'none' };
  let byId: Location | undefined;
  for (const bearers of bearersOf(root, terms.name, terms.kind)) {
    location = judge(narrow(root, bearers, terms), terms.kind);
    byId ??= location;
    // What an id names is meant, even if it cannot be used.
    if (location.state === 'ready' || 'ref' in byId) break;
  }
  return location;
}

function judge(matches: Match[], kind: Kind): Location {
  const [match] = matches;
  if (!match) return { state: 'none' };
  const { node, control } = match;
  const isText = kind === 'button' && rankOf(control) === PLAIN_TEXT;
  if (matches.length > 1) return { state: isText ? 'none' : 'many' };
  const facts = factsOf(match, kind);
  if (isOnlyRead(kind)) return { ...facts, state: 'ready' };
  const cover = foreignCoverOf(match);
  if (isText) return { ...facts, state: 'text' };
  if (cover) return { ...facts, state: 'covered', cover: cover.ref };
  const isOff = facts.isDisabled || (kind !== 'button' && control.is('readonly'));
  if (isOff && kind !== 'pointer') return { ...facts, state: 'disabled' };
  return { ...facts, state: node.is('faded') && !isToggle(control) && !control.is('picker') ? 'faded' : 'ready' };
}

function factsOf({ node, control }: Match, kind: Kind): Omit<Found, 'state'> {
  return {
    ref: control.ref,
    target: node.ref,
    type: typeOf(control),
    value: kind === 'value' ? control.value : '',
    isChecked: (ancestry(control).find(isControl) ?? control).is('checked'),
    isDisabled: control.is('disabled'),
    isSecret: control.is('secret'),
    isInPopup: isInPopup(node),
  };
}

export function standInFor(control: UiNode): UiNode {
  const label = isToggle(control) ? control.labels?.find(isShown) : undefined;
  return label && (!isShown(control) || control.cover()) ? label : control;
}

function narrow(root: UiNode, bearers: UiNode[], { kind, area, hasActed }: Terms): Match[] {
  const drawn = bearers
    .filter((control) => fits(control, kind))
    .map((control) => ({ control, node: standInFor(control) }))
    .filter(({ node }) => node.is('placed'));
  // A button and the text inside it are one thing, and so are a checkbox and its label.
  const isPartOf = ({ control }: Match, other: Match) =>
    other.control !== control && [other.control, ...(other.control.labels ?? [])].some((one) => holds(one, control));
  const controls = (matches: Match[]) => matches.filter(({ control }) => rankOf(control) < PLAIN_TEXT);
  // A box that is named after the button in it does not swallow that button.
  const wholes = (match: Match) => (rankOf(match.control) < PLAIN_TEXT ? controls(drawn) : drawn);
  const whole = inArea(
    root,
    drawn.filter((match) => drawn.length === 1 || !wholes(match).some((other) => isPartOf(match, other))),
    area,
  );
  if (whole.length < 2) return whole;

  const likely = controls(whole).length > 0 ? controls(whole) : whole;
  const onTop = likely.filter((match) => layerOf(match.node) && !foreignCoverOf(match));
  const beneath = likely.filter((match) => !onTop.includes(match));
  const isLayered = onTop.length > 0 && beneath.length > 0 && beneath.every(foreignCoverOf);
  const layer = isLayered ? (hasActed ? onTop : beneath) : likely;
  const bestRank = Math.min(...layer.map(({ control }) => rankOf(control)));
  const best = layer.filter(({ control }) => rankOf(control) === bestRank);
  const [place, ...otherPlaces] = new Set(best.map(({ control }) => control.href));
  return place && otherPlaces.length === 0 ? best.slice(0, 1) : best;
}

function fits(control: UiNode, kind: Kind): boolean {
  if (kind === 'toggle') return isToggle(control);
  if (kind === 'option') return control.role === 'option' || (isInPopup(control) && rankOf(control) < PLAIN_TEXT);
  if (kind === 'value') return isField(control) || control.role === 'output';
  if (kind === 'any') return ancestry(control).some((one) => isControl(one) || (one.is('clickable') && !!textOf(one)));
  return kind !== 'field' || isField(control) || isToggle(control) || isGroup(control);
}

function rankOf(node: UiNode): number {
  const lineage = ancestry(node);
  const rank = BY_RANK.findIndex((role) => lineage.some((outer) => outer.role === role));
  if (rank !== -1) return rank;
  return lineage.slice(0, 4).some(takesClicks) ? BY_RANK.length : PLAIN_TEXT;
}

function typeOf(control: UiNode): Found['type'] {
  if (control.is('picker')) return 'select';
  if (isToggle(control)) return 'toggle';
  if (isGroup(control)) return 'group';
  if (control.role === 'output') return 'output';
  return control.role === 'combobox' || control.role === 'listbox' ? 'list' : undefined;
}

/** The button around a piece of text is not in its way. */
function foreignCoverOf({ node }: Match): UiNode | undefined {
  const cover = node.cover();
  return cover && holds(cover, node) && takesClicks(cover) ? undefined : cover;
}

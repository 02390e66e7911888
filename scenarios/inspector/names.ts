// Which nodes bear a name, and what a node is called.
import { nodesIn, type UiNode } from '../tree/node.js';
import { isField, isGroup, isLabelled, isToggle, ROLES, takesClicks, type Kind } from './roles.js';
import { textOf } from './text.js';

/** Longer text is no name, and need not be put together. */
const LONGEST_TEXT = 1000;

/** Case and spacing are no part of a name, and neither is the star or colon of a field's label. */
export function isSameName(one: string, other: string): boolean {
  return one !== '' && other !== '' && bare(one) === bare(other);
}

function bare(name: string): string {
  const plain = name
    .normalize('NFC')
    .replace(/[\u00AD\u200B]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[‘’]/g, "'")
    .toLowerCase();
  return plain.replace(/^[ *]+|[ *:]+$/g, '') || plain.trim();
}

/** What a step would call it. The text of a field is its value, which may be a password. */
export function labelOf(node: UiNode): string {
  const label = node.name || (isField(node) ? '' : textOf(node)) || (node.hints[0] ?? '');
  return label.normalize('NFC').replace(/\s+/g, ' ').trim();
}

/** Those that bear the name, in ever wider circles: by id, as the likeliest sort of control, then in any way. */
export function* bearersOf(root: UiNode, name: string, kind: Kind): Generator<UiNode[]> {
  const nodes = nodesIn(root);
  const isOfKind = (node: UiNode) => ROLES[kind].includes(node.role) || (kind === 'field' && isGroup(node));
  yield nodes.filter((node) => node.ids.includes(name) && (isOfKind(node) || takesClicks(node)));

  const isLikely = (node: UiNode) => (isLabelled(kind) ? isField(node) || isToggle(node) : node.role === 'button');
  yield nodes.filter((node) => isLikely(node) && isSameName(name, node.name));

  const byText = new Set(isLabelled(kind) ? [] : sayersOf(root, name));
  yield nodes.filter((node) => byText.has(node) || [node.name, ...node.hints].some((one) => isSameName(name, one)));
}

/** The innermost nodes whose whole text is the name, seen or not. */
function sayersOf(root: UiNode, name: string): UiNode[] {
  const sayers: UiNode[] = [];
  const visit = (node: UiNode): string => {
    const before = sayers.length;
    const whole = (isField(node) ? '' : node.text + node.children.map(visit).join('')).replace(/\s+/g, ' ');
    const isInnermost = sayers.length === before && node.role !== 'text';
    if (isInnermost && whole.length < LONGEST_TEXT && isSameName(name, whole)) sayers.push(node);
    return whole.slice(0, LONGEST_TEXT);
  };
  visit(root);
  return sayers;
}

// The controls that a step could have meant.
import { ancestry, nodesIn, type UiNode, type UiTree } from '../tree/node.js';
import { standInFor } from './locate.js';
import { labelOf } from './names.js';
import { isControl, isField, isHeading, isToggle, ROLES, type Kind } from './roles.js';
import { linesOf } from './text.js';

const LONGEST_NAME = 120;

export interface Candidate {
  role: string;
  name: string;
  /** Text beside it, where several have the same name. */
  area?: string;
}

export function candidatesOf(tree: UiTree, kind: Kind): Candidate[] {
  const controls = namedControls(tree, kind);
  const counts = new Map<string, number>();
  for (const { name } of controls) counts.set(name, (counts.get(name) ?? 0) + 1);
  return controls.map(({ node, name }) => ({
    role: node.role,
    name,
    area: counts.get(name) === 1 ? undefined : captionAround(node),
  }));
}

export function namedControls({ root }: UiTree, kind: Kind): { node: UiNode; name: string }[] {
  const isOwnButton = (node: UiNode) => node.is('clickable') && !ancestry(node).some(isControl);
  const nodes = nodesIn(root);
  // A checkbox and its label are one candidate.
  const labels = new Set(nodes.filter(isToggle).flatMap((node) => node.labels ?? []));
  return nodes
    .filter((node) => ROLES[kind].includes(node.role) || (ROLES[kind].includes('button') && isOwnButton(node)))
    .filter((node) => !labels.has(node) && (node.is('placed') || standInFor(node) !== node))
    .map((node) => ({ node, name: labelOf(node) }))
    .filter(({ name }) => name !== '' && name.length <= LONGEST_NAME);
}

/** What the screen says it is about: its title and headings, and for a button the labels of fields. */
export function subjectOf({ root, title }: UiTree, kind: Kind): string {
  const isTopic = (node: UiNode) => isHeading(node) || (kind !== 'field' && (isField(node) || isToggle(node)));
  const topics = nodesIn(root).filter((node) => isTopic(node) && node.is('placed'));
  return [title, ...topics.map(labelOf)].join('\n');
}

/** The first words beside it that are not those of a control. */
function captionAround(control: UiNode): string | undefined {
  const captionOf = (node: UiNode): string | undefined => {
    if (node === control || isControl(node) || node.is('unreadable')) return undefined;
    return node.text.trim() ? linesOf(node)[0] : firstOf(node.children, captionOf);
  };
  return firstOf(ancestry(control.parent), captionOf)?.slice(0, LONGEST_NAME);
}

function firstOf(nodes: readonly UiNode[], read: (node: UiNode) => string | undefined): string | undefined {
  for (const node of nodes) {
    const found = read(node);
    if (found) return found;
  }
  return undefined;
}

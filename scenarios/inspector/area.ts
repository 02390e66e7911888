import { ancestry, holds, nodesIn, type UiNode } from '../tree/node.js';
import { isControl, isHeading } from './roles.js';
import { passagesOf, textOf } from './text.js';

const isRow = ({ role }: UiNode) => role === 'listitem' || role === 'row' || role === 'article';

/** Those items that lie in the row, card or section that `area` names, and nearest to it. */
export function inArea<Item extends { node: UiNode }>(root: UiNode, items: Item[], area: string | undefined): Item[] {
  if (area === undefined || items.length === 0) return items;
  const passages = passagesOf(root, area, false);
  const alone = passages.filter(({ isAlone }) => isAlone);
  const labelled = nodesIn(root).filter((node) => !isControl(node) && (node.ids.includes(area) || node.name === area));
  const marks = [...(alone.length > 0 ? alone : passages).map(({ node }) => boxAround(node)), ...labelled];
  const near = marks.flatMap((mark) => {
    const depths = items.map(({ node }) => sharedDepth(boxAround(node), mark));
    const deepest = Math.max(1, ...depths);
    return items.filter((_, index) => depths[index] === deepest);
  });
  return [...new Set(near)];
}

/** A run of text is no box of its own. */
export function boxAround(node: UiNode): UiNode {
  return node.role === 'text' ? (node.parent ?? node) : node;
}

/** How deep the box that holds both lies. 0 if the node belongs to a neighbour of the mark. */
function sharedDepth(node: UiNode, mark: UiNode): number {
  const [own, marks] = [ancestry(node), ancestry(mark)];
  const at = own.findIndex((outer) => holds(outer, mark));
  const shared = own[at];
  if (!shared) return 0;
  const [ownBranch, markBranch] = [own[at - 1], marks[marks.indexOf(shared) - 1]];
  if (!ownBranch || !markBranch) return own.length - at;
  const isTwin =
    ownBranch.template !== '' &&
    ownBranch.template === markBranch.template &&
    textOf(ownBranch, (inner) => inner === node || isControl(inner)) !== '';
  const isInOtherRow = own.slice(0, at).some(isRow);
  const isAboveRows = marks.some(isHeading) && !marks.slice(0, marks.indexOf(shared)).some(isRow);
  return isTwin || (isInOtherRow && !isAboveRows) ? 0 : own.length - at;
}

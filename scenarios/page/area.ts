import { ancestry, holds } from '../../page/tree.js';
import { CONTROL } from './controls.js';
import { passagesOf, textOf } from './text.js';

const ROW = 'li, tr, article, [role=row], [role=listitem]';
const HEADING = 'h1, h2, h3, h4, h5, h6, legend, caption, summary, [role=heading]';

/** Those elements that lie in the row, card or section that `area` names, and nearest to it. */
export function inArea<Item extends { element: Element }>(items: Item[], area: string | undefined): Item[] {
  if (area === undefined) return items;
  const passages = passagesOf(area, false);
  const alone = passages.filter(({ isAlone }) => isAlone);
  const labelled = [...document.querySelectorAll('[aria-label]')].filter(({ ariaLabel }) => ariaLabel === area);
  const marks = [...(alone.length > 0 ? alone : passages).map(({ element }) => element), ...labelled];
  const near = marks.flatMap((mark) => {
    const depths = items.map(({ element }) => sharedDepth(element, mark));
    const deepest = Math.max(1, ...depths);
    return items.filter((_, index) => depths[index] === deepest);
  });
  return [...new Set(near)];
}

/** How deep the box that holds both lies. 0 if the element belongs to a neighbour of the mark. */
function sharedDepth(element: Element, mark: Element): number {
  const [own, marks] = [ancestry(element), ancestry(mark)];
  const at = own.findIndex((outer) => holds(outer, mark));
  const shared = own[at];
  if (!shared) return 0;
  const [ownBranch, markBranch] = [own[at - 1], marks[marks.indexOf(shared) - 1]];
  if (!ownBranch || !markBranch) return own.length - at;
  const isTwin =
    ownBranch.localName === markBranch.localName &&
    ownBranch.className === markBranch.className &&
    !ownBranch.matches('td, span') &&
    textOf(ownBranch, (inner) => inner === element || inner.matches(CONTROL)) !== '';
  const isInOtherRow = own.slice(0, at).some((outer) => outer.matches(ROW));
  const isHeading =
    mark.closest(HEADING) !== null && !marks.slice(0, marks.indexOf(shared)).some((one) => one.matches(ROW));
  return isTwin || (isInOtherRow && !isHeading) ? 0 : own.length - at;
}

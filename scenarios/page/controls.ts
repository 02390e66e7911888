// What a step may click.
import { parentOf } from '../../page/tree.js';

export const CONTROL =
  'button, a[href], input, select, textarea, summary, [role=button], [role=link], [role=tab], [role^=menuitem], ' +
  '[role=option], [role=checkbox], [role=radio], [role=switch], [role=combobox], [role=textbox], [role=treeitem]';

export function looksClickable(element: Element): boolean {
  return (
    element.matches(`${CONTROL}, [onclick], [tabindex="0"]`) ||
    (element as HTMLElement).onclick != null ||
    (getComputedStyle(element).cursor === 'pointer' &&
      getComputedStyle(parentOf(element) ?? element).cursor !== 'pointer')
  );
}

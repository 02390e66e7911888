// Hides the parts of a suspect in turn, so that pictures tell what each one draws.
import { LOUD, type Restyling } from '../../record/sight.js';
import { TYPED } from '../../record/view.js';
import { advanceAnimations } from '../animations.js';
import type { Piece } from './pieces.js';
import type { Suspect } from './suspect.js';

type Styles = Record<string, string>;

let undo: (() => void)[] = [];

/** Takes back the last restyling too. Without a suspect, that is all. */
export function restyle(suspect?: Suspect, { subject, other }: Restyling = {}): void {
  for (const step of undo.reverse()) step();
  undo = [];
  if (suspect) {
    const { piece, otherPiece, kind } = suspect;
    for (const one of [piece, otherPiece]) if (one?.form === 'value') prepareField(one, kind === 'faint');
    if (subject && (piece.form === 'control' || suspect.isLost)) hideBox(suspect.isLost ? suspect.other : piece.box);
    else if (subject) paintText(piece, subject === 'loud' ? `rgb(${LOUD.join()})` : 'transparent');
    if (other && otherPiece) paintText(otherPiece, 'transparent');
    else if (other && kind === 'covered') hideBox(suspect.other);
    else if (other)
      set(suspect.other?.element, { background: 'none', 'border-color': 'transparent', 'box-shadow': 'none' });
  }
  advanceAnimations(0);
}

/** An empty field is given something to show, since its user will. */
function prepareField({ box: { element } }: Piece, isFilled: boolean): void {
  const field = element as HTMLInputElement;
  set(field, { 'caret-color': 'transparent' });
  if (!isFilled || field.value || !TYPED.test(field.type)) return;
  field.value = '888';
  undo.push(() => (field.value = ''));
}

function hideBox(box: Suspect['other']): void {
  set(box?.element ?? document.body, { opacity: '0' });
}

function paintText({ box }: Piece, colour: string): void {
  const { element } = box;
  // Only its own text, not that of the elements in it.
  for (const child of element.children) {
    const { webkitTextFillColor, textShadow } = getComputedStyle(child);
    set(child, { '-webkit-text-fill-color': webkitTextFillColor, 'text-shadow': textShadow });
  }
  const outlines = { '-webkit-text-stroke-color': colour, 'text-decoration-color': colour, 'text-shadow': 'none' };
  set(element, { '-webkit-text-fill-color': colour, ...outlines });
  if ((element as SVGElement).ownerSVGElement) set(element, { fill: colour, stroke: 'none' });
  set(box.line.find(({ style }) => style.backgroundClip === 'text')?.element, { background: 'none' });
}

function set(element: Element | undefined, styles: Styles): void {
  const { style } = (element ?? {}) as Partial<HTMLElement>;
  if (!element || !style) return;
  const [was, hadAttribute] = [style.cssText, element.hasAttribute('style')];
  for (const [name, value] of Object.entries(styles)) style.setProperty(name, value, 'important');
  undo.push(() => (hadAttribute ? (style.cssText = was) : element.removeAttribute('style')));
}

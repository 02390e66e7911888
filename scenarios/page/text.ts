// The words that a person reads on the page. What they typed into a field is not among them: it shows no result.
import { childrenOf } from '../../page/tree.js';
import { alphaOf, hasPlace, isRendered, ownOpacity, TRANSPARENT } from '../../page/visibility.js';
import { GAP, phrasePattern } from './phrase.js';

/** One place where a phrase is written. */
export interface Passage {
  element: Element;
  boxOf: () => DOMRect | undefined;
  /** The phrase is all that its piece of text says. */
  isAlone: boolean;
}

interface Piece {
  start: number;
  text: string;
  element: Element;
  node?: Text;
}

export function textOf(root: Element, skip?: (element: Element) => boolean): string {
  return read(root, skip).text.replaceAll(GAP, ' ').replace(/\s+/g, ' ').trim();
}

export function linesOfPage(): string[] {
  const lines = read(document.documentElement).text.replaceAll(GAP, ' ').split('\n');
  return lines.map((line) => line.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

export function passagesOf(phrase: string, affirmed: boolean): Passage[] {
  const { text, pieces } = read(document.documentElement);
  return [...text.matchAll(phrasePattern(phrase, affirmed))].flatMap(({ index, 0: found }) => {
    const piece = pieces.findLast(({ start }) => start <= index);
    if (!piece) return [];
    const boxOf = () => boxOfPiece(piece, index - piece.start, found.length);
    const box = boxOf();
    const isAlone = piece.text.trim().length <= found.length;
    return box && hasPlace(piece.element, box) ? [{ element: piece.element, boxOf, isAlone }] : [];
  });
}

function boxOfPiece({ element, node }: Piece, offset: number, length: number): DOMRect | undefined {
  if (!node) return element.getBoundingClientRect();
  const range = new Range();
  range.setStart(node, Math.min(offset, node.length));
  range.setEnd(node, Math.min(offset + length, node.length));
  return [...range.getClientRects()].find(({ width }) => width > 0);
}

function read(root: Element, skip?: (element: Element) => boolean): { text: string; pieces: Piece[] } {
  const pieces: Piece[] = [];
  let text = '';
  const add = (written: string, element: Element, node?: Text) => {
    const piece = { start: text.length, text: written.normalize('NFC').replace(/\s/g, ' '), element, node };
    pieces.push(piece);
    text += piece.text.replace(/[\u00AD\u200B]/g, '');
  };
  const visit = (element: Element): void => {
    const style = getComputedStyle(element);
    if (isLeftOut(element, style) || skip?.(element)) return;
    const edge = edgeOf(element, style);
    const isInked = style.visibility === 'visible' && (alphaOf(style.color) > 0 || style.backgroundClip === 'text');
    text += edge;
    if (element.matches('input, textarea, select')) add(isInked ? shownValueOf(element) : '', element);
    else
      for (const child of childrenOf(element)) {
        if (child instanceof Element) visit(child);
        else if (child instanceof Text && isInked && !element.matches('details:not([open]), canvas, iframe'))
          add(child.data, element, child);
      }
    text += edge;
  };
  visit(root);
  return { text, pieces };
}

function isLeftOut(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === 'contents') return false;
  if (!isRendered(element) || ownOpacity(element, style) < TRANSPARENT) return true;
  if (/^rect\(0px,? 0px,? 0px/.test(style.clip)) return true;
  // Text for screen readers only, and panels that are folded shut.
  const isSqueezed = element.clientWidth <= 1 || element.clientHeight <= 1;
  return style.overflow === 'hidden' && style.display !== 'inline' && isSqueezed && !element.matches('html, body');
}

function edgeOf(element: Element, style: CSSStyleDeclaration): string {
  if (element.localName === 'br') return '\n';
  if (style.display === 'contents') return '';
  if (style.display !== 'inline') return style.display.startsWith('inline') ? GAP : '\n';
  const room = [style.marginLeft, style.marginRight, style.paddingLeft, style.paddingRight];
  return room.some((length) => Number.parseFloat(length) > 0) ? GAP : '';
}

function shownValueOf(field: Element): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join(' ');
  const isResult = field.matches(':is([readonly], :disabled):not([type=password], [type=checkbox], [type=radio])');
  return isResult || field.matches('[type=button], [type=submit], [type=reset]')
    ? (field as HTMLInputElement).value
    : '';
}

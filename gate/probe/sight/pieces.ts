// What a person has to read or use: each run of text, line by line, and each field.
import { childrenOf } from '../../../page/tree.js';
import { unnoted } from '../field-reads.js';
import { TRANSPARENT } from '../../../page/visibility.js';
import { grown, heightOf, widthOf, type Rect } from '../../record/rect.js';
import { ownPen } from '../drawing.js';
import type { Box } from './boxes.js';

const MOST_PIECES = 1500;
const MOST_LINES = 40;
/** The share of a line's height, above and below, in which most letters have no ink. */
const LEADING = 0.18;
const LETTER = /[\p{L}\p{N}]/u;
const SIGN = /(?!\p{Extended_Pictographic})[\p{Sm}\p{P}]/u;
const WITHOUT_TEXT = /^(checkbox|radio|range|color|file|image|hidden)$/;

export interface Piece {
  box: Box;
  text: string;
  /** The size of its letters. */
  em: number;
  /** `sign` is a text without letters, `value` the text within a field, and `control` the whole of a field or a button. */
  form: 'text' | 'sign' | 'value' | 'control';
  lines: Rect[];
  /** Its lines as they lie now, after scrolling. */
  measure(): Rect[];
}

let ruler: OffscreenCanvasRenderingContext2D | null | undefined;

export function piecesIn(boxes: readonly Box[]): Piece[] {
  const pieces: Piece[] = [];
  const add = (box: Box, form: Piece['form'], text: string, measure: () => Rect[]): void => {
    const lines = measure().filter((line) => widthOf(line) > 1 && heightOf(line) > 1);
    if (lines.length > 0) pieces.push({ box, form, text, lines, measure, em: parseFloat(box.style.fontSize) || 16 });
  };
  for (const box of boxes) {
    const { element, seen, opacity } = box;
    if (pieces.length >= MOST_PIECES) break;
    if (opacity < TRANSPARENT) continue;
    if (isControl(box) && widthOf(box.rect) > 1 && heightOf(box.rect) > 1) pieces.push(wholeOf(box));
    if (isField(box)) add(box, 'value', valueOf(element), () => [valueLine(box)]);
    for (const node of seen.text ? childrenOf(element) : []) {
      const text = node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? '') : '';
      // An emoji or an ornament is not read, but a sign is all that some buttons say.
      const start = text.search(LETTER.test(text) || element.localName !== 'button' ? LETTER : SIGN);
      if (start >= 0) add(box, 'text', text.trim(), () => linesOf(node, start, text.trimEnd().length));
      else if (text.trim())
        add(box, 'sign', text.trim(), () => linesOf(node, text.search(/\S/), text.trimEnd().length));
    }
  }
  return pieces;
}

/** A box as one piece. */
export function wholeOf(box: Box): Piece {
  const measure = (): Rect[] => [plain(box.element.getBoundingClientRect())];
  return { box, form: 'control', text: '', em: parseFloat(box.style.fontSize) || 16, lines: [box.rect], measure };
}

export function isControl({ element }: Box): boolean {
  return /^(button|input|select|textarea)$/.test(element.localName);
}

function isField(box: Box): boolean {
  return isControl(box) && box.isReplaced && !WITHOUT_TEXT.test((box.element as HTMLInputElement).type);
}

function valueOf(element: Element): string {
  const field = element as HTMLSelectElement;
  return unnoted(() => (element.localName === 'select' ? (field.selectedOptions[0]?.label ?? '') : field.value));
}

function linesOf(node: Node, start: number, end: number): Rect[] {
  const range = document.createRange();
  range.setStart(node, Math.min(start, node.nodeValue?.length ?? 0));
  range.setEnd(node, Math.min(end, node.nodeValue?.length ?? 0));
  return [...range.getClientRects()]
    .filter(({ width }) => width > 1)
    .slice(0, MOST_LINES)
    .map((line) => grown(line, 0, -line.height * LEADING));
}

/** Where a field's first line lies. The browser does not tell, so it is worked out. */
function valueLine({ element, style }: Box): Rect {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const em = parseFloat(style.fontSize);
  const text = valueOf(element).split('\n')[0] || (element as HTMLInputElement).placeholder || '888';
  ruler ??= ownPen(1, 1);
  const width = ruler ? Object.assign(ruler, { font: `${em}px ${style.fontFamily}` }).measureText(text).width : 0;
  const [from, to] = [
    left + element.clientLeft + parseFloat(style.paddingLeft),
    right - parseFloat(style.paddingRight),
  ];
  const room = Math.max(0, to - from - width);
  const start = from + room * (/center/.test(style.textAlign) ? 0.5 : /right|end/.test(style.textAlign) ? 1 : 0);
  const [above, below] = [top + parseFloat(style.paddingTop), bottom - parseFloat(style.paddingBottom)];
  const middle = element.localName === 'textarea' ? above + em * 0.7 : (above + below) / 2;
  return { left: start, right: Math.min(to, start + width), top: middle - em * 0.4, bottom: middle + em * 0.4 };
}

export function plain({ left, top, right, bottom }: Rect): Rect {
  return { left, top, right, bottom };
}

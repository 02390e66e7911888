// The words that a person reads on a screen. What they typed into a field is not among them: it shows no result.
import type { UiNode } from '../tree/node.js';
import { GAP, placesOf } from './phrase.js';

const EDGES = { inline: '', apart: GAP, block: '\n' };

/** One place where a phrase is written. */
export interface Passage {
  node: UiNode;
  /** The phrase is all that its piece of text says. */
  isAlone: boolean;
}

interface Piece {
  start: number;
  text: string;
  node: UiNode;
}

export function textOf(root: UiNode, skip?: (node: UiNode) => boolean): string {
  return read(root, skip).text.replaceAll(GAP, ' ').replace(/\s+/g, ' ').trim();
}

export function linesOf(root: UiNode): string[] {
  const lines = read(root).text.replaceAll(GAP, ' ').split('\n');
  return lines.map((line) => line.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

export function passagesOf(root: UiNode, phrase: string, affirmed: boolean): Passage[] {
  const { text, pieces } = read(root);
  return placesOf(phrase, text, affirmed).flatMap(({ index, length }) => {
    const piece = pieces.findLast(({ start }) => start <= index);
    if (!piece) return [];
    const node = piece.node.slice?.(index - piece.start, length) ?? piece.node;
    return node.is('placed') ? [{ node, isAlone: piece.text.trim().length <= length }] : [];
  });
}

function read(root: UiNode, skip?: (node: UiNode) => boolean): { text: string; pieces: Piece[] } {
  const pieces: Piece[] = [];
  let text = '';
  const visit = (node: UiNode): void => {
    if (node.is('unreadable') || skip?.(node)) return;
    const [edge, own] = [EDGES[node.flow], node.text.normalize('NFC').replace(/\s/g, ' ')];
    text += edge;
    if (own) pieces.push({ start: text.length, text: own, node });
    text += own.replace(/[\u00AD\u200B]/g, '');
    node.children.forEach(visit);
    text += edge;
  };
  visit(root);
  return { text, pieces };
}

// What a card shows in the moment after it is turned, before the game turns it back.
import { elementAt, type Point } from '../../page/tree.js';
import { note } from './journal.js';

const MOST_PARTS = 10;

let turned: { card: Element; point: Point } | undefined;

export function watchFace(watched: typeof turned): void {
  turned = watched;
}

export function noteFace(): void {
  // A game that draws its board anew has put another element in the card's place.
  const card = turned && (turned.card.isConnected ? turned.card : elementAt(document, turned.point));
  if (!card) return;
  const parts = [card, ...card.querySelectorAll('*')].slice(0, MOST_PARTS);
  const attributes = parts.flatMap((part) => [...part.attributes].map(({ name, value }) => `${name}=${value}`));
  note({ kind: 'face', tokens: [card.textContent.trim(), ...attributes].map((token) => token.slice(-200)) });
}

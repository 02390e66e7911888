// Plays a game of pairs: turns every card once, then starts over and turns those that showed the same face.
import { notesOf } from '../../record/trail.js';
import type { Table } from './table.js';

export async function playPairs(table: Table): Promise<void> {
  let turn = await deal(table);
  const count = table.pieces.length;
  const cardsByToken = new Map<string, number[]>();
  const pairs = (): number[][] => [...cardsByToken.values()].filter((cards) => cards.length === 2);
  for (let card = 0; card < count && table.isOpen; card++) {
    for (const token of new Set(await turn(card))) cardsByToken.set(token, [...(cardsByToken.get(token) ?? []), card]);
    // Among more than half of the cards, two must be alike.
    if (card > count / 2 && pairs().length === 0) return;
  }

  turn = await deal(table);
  const taken = new Set<number>();
  for (const pair of pairs()) {
    if (pair.some((card) => taken.has(card))) continue;
    for (const card of pair) {
      taken.add(card);
      await turn(card);
    }
  }
}

/** Returns a function that turns a card, known by its place in the deal, and tells what its face holds. */
async function deal(table: Table): Promise<(card: number) => Promise<string[]>> {
  await table.sit();
  const count = table.pieces.length;
  const turned: number[] = [];
  // A card that is face up or matched may leave its family, which moves those after it up.
  const gone: number[] = [];
  return async (card) => {
    const place = card - gone.filter((other) => other < card).length;
    const step = await table.pick(
      () => table.pieces[place],
      ({ changed }) => changed,
    );
    turned.push(card);
    const missing = Math.max(0, count - table.pieces.length);
    gone.splice(missing);
    if (missing > gone.length) gone.push(...turned.filter((one) => !gone.includes(one)).slice(gone.length - missing));
    return notesOf(step ? [step] : [], 'face').flatMap(({ tokens }) => tokens);
  };
}

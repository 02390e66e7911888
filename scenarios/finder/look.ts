// One look at the screen: first its main frame, then each frame that it shows.
import type { Answer, View } from '../driver/driver.js';
import type { Surroundings } from '../inspector/inspector.js';
import type { Found, Terms } from '../inspector/locate.js';
import { isOnlyRead } from '../inspector/roles.js';

/** What lies over what, and in which frame. */
export interface Covering {
  view: View;
  cover: string;
  target: string;
}

export interface Sighted extends Found {
  view: View;
  covering?: Covering;
  surroundings?: Surroundings;
}

export type Sighting = Sighted | { state: 'none' | 'many'; covering?: undefined };

interface Answered<Value> {
  answer: Value;
  view: View;
  /** The frames that hold it, from the inside out. */
  owners: { view: View; ref: string }[];
}

export async function look(main: View, terms: Terms, withSurroundings = false): Promise<Sighting> {
  const isFound = ({ state }: { state: string }) => state !== 'none' && state !== 'text';
  const all = await inFrames<Answer<'locate'>>(main, (view) => view.ask('locate', terms, withSurroundings), isFound);
  const [found, ...others] = all.filter(({ answer }) => isFound(answer));
  const best = found ?? all.find(({ answer }) => answer.state === 'text');
  if (!best || others.length > 0) return { state: best ? 'many' : 'none' };
  const { answer, view, owners } = best;
  if (!('ref' in answer)) return { state: answer.state };
  const { cover, target } = answer;
  if (cover) return { ...answer, view, covering: { view, cover, target } };
  // An element in a frame is also covered by whatever covers the frame.
  for (const owner of answer.state === 'ready' && !isOnlyRead(terms.kind) ? owners : []) {
    const cover = await owner.view.ask('coverOf', owner.ref);
    if (cover) return { ...answer, view, state: 'covered', covering: { view: owner.view, cover, target: owner.ref } };
  }
  return { ...answer, view };
}

/** A look that a navigation cuts short proves neither a presence nor an absence. */
export async function lookForText(
  main: View,
  { text, area }: { text: string; area?: string },
  affirmed: boolean,
): Promise<{ state: 'ready' | 'covered' | 'absent'; covering?: Covering }> {
  const unsure = { state: affirmed ? 'absent' : 'shown', frames: [], cover: undefined, target: undefined };
  const read = async (view: View) => (await view.ask('read', { text, area, affirmed })) ?? unsure;
  const all = await inFrames(main, read, ({ state }) => state === 'shown');
  if (all.some(({ answer }) => answer.state === 'shown')) return { state: 'ready' };
  for (const { view, answer } of all)
    if (answer.cover && answer.target)
      return { state: 'covered', covering: { view, cover: answer.cover, target: answer.target } };
  return { state: 'absent' };
}

/** Asks a frame, and then the frames within it, unless its answer settles the matter. */
export async function inFrames<Value extends { frames: string[] }>(
  view: View,
  ask: (view: View) => Promise<Value | undefined>,
  settles: (answer: Value) => boolean = () => false,
  owners: Answered<Value>['owners'] = [],
): Promise<Answered<Value>[]> {
  const answer = await ask(view);
  if (!answer) return [];
  const all = [{ answer, view, owners }];
  for (const ref of settles(answer) ? [] : answer.frames) {
    const inner = await view.frame(ref);
    if (inner) all.push(...(await inFrames(inner, ask, settles, [{ view, ref }, ...owners])));
  }
  return all;
}

import { rank } from './similar.js';

/** Records of one platform, screen and name add up. */
export interface Neighbours {
  /** Absent for the web. */
  platform?: string;
  screen: string;
  /** The name that a step gave. */
  name: string;
  beside: string[];
}

/** Past so many, only those that resemble the element are kept, so a page of ever new links cannot fill the memory. */
const MOST_UNRELATED = 30;
const MOST_KEPT = 200;

/** Undefined if no passing run has used that element. */
export function neighboursOf(
  { platform, screen, name }: Omit<Neighbours, 'beside'>,
  recorded: Neighbours[],
): string[] | undefined {
  const lines = recorded.filter((one) => one.name === name && one.screen === screen && one.platform === platform);
  return lines.length > 0 ? lines.flatMap(({ beside }) => beside) : undefined;
}

/** What a sighting adds to the record, if anything. */
export function unrecorded(seen: Neighbours, recorded: Neighbours[]): Neighbours | undefined {
  const known = neighboursOf(seen, recorded);
  const fresh = seen.beside.filter((name) => !known?.includes(name)).map((name) => ({ name }));
  const beside = rank(seen.name, fresh)
    .filter(({ score }, index) => (known?.length ?? 0) + index < (score > 0 ? MOST_KEPT : MOST_UNRELATED))
    .map(({ item }) => item.name);
  return known && beside.length === 0 ? undefined : { ...seen, beside };
}

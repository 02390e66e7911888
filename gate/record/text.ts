/** FNV-1a, which can be fed piece by piece. */
export function hash(text: string, seed = 0x811c9dc5): number {
  let value = seed;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}

/** Makes "Score: 7" and "Score: 12" the same. */
export function maskNumbers(text: string): string {
  return text.replace(/-?\d+(?:[.,:]\d+)*/g, '#');
}

/** Makes `/items/7` and `/items/red-mug` the same. */
export function routePattern(href: string): string {
  return maskNumbers(href.replace(/=[^&]*/g, '=').replace(/^(#?\/[^/]+)\/[^/?.]+(?=$|[/?])/, '$1/*'));
}

/** One line of at most `length` characters. */
export function excerpt(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
}

/** The items of `some` that `others` lacks, each as often as it is lacking. */
export function without(some: readonly string[], others: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const item of others) left.set(item, (left.get(item) ?? 0) + 1);
  return some.filter((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}

/** The beginnings of its longer words, by which "Book" and "Bookings" are the same. */
export function stemsOf(text: string): string[] {
  return (text.toLowerCase().match(/\p{L}{4,}/gu) ?? []).map((word) => word.slice(0, 4));
}

/**
 * Cuts a list down to few items for which `stillShows` holds, asking at most `tries` times.
 * The last item, which brings the fault about, always stays.
 */
export async function shrink<Item>(
  items: readonly Item[],
  sortOf: (item: Item) => string,
  stillShows: (fewer: Item[]) => Promise<boolean>,
  tries: number,
): Promise<Item[]> {
  const last = items.slice(-1);
  let lead = items.slice(0, -1);
  let left = tries;
  const cutTo = async (fewer: Item[]): Promise<boolean> => {
    if (left-- <= 0 || !(await stillShows([...fewer, ...last]))) return false;
    lead = fewer;
    return true;
  };

  // Whole sorts first, the commonest first: a fault seldom needs what was done elsewhere on the page.
  const countOf = (sort: string): number => lead.filter((item) => sortOf(item) === sort).length;
  for (const sort of [...new Set(lead.map(sortOf))].sort((a, b) => countOf(b) - countOf(a))) {
    await cutTo(lead.filter((item) => sortOf(item) !== sort));
  }
  // Then halves, quarters and so on, down to single items.
  for (let size = lead.length; size > 1 && left > 0;) {
    size = Math.ceil(Math.min(size, lead.length) / 2);
    for (let start = 0; start < lead.length && left > 0;)
      if (!(await cutTo(lead.toSpliced(start, size)))) start += size;
  }
  return [...lead, ...last];
}

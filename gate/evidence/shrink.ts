/**
 * Cuts a list down to few items for which `stillShows` holds, asking at most `tries` times.
 * The last item, which brings the fault about, always stays.
 */
export async function shrink<Item>(
  items: readonly Item[],
  stillShows: (fewer: Item[]) => Promise<boolean>,
  tries: number,
): Promise<Item[]> {
  const last = items.slice(-1);
  let lead = items.slice(0, -1);
  let left = tries;
  // First all of it, then halves, quarters and so on.
  for (
    let size = lead.length;
    size >= 1 && left > 0;
    size = size === 1 ? 0 : Math.ceil(Math.min(size, lead.length) / 2)
  ) {
    for (let start = 0; start < lead.length && left > 0; left--) {
      const fewer = lead.toSpliced(start, size);
      if (await stillShows([...fewer, ...last])) lead = fewer;
      else start += size;
    }
  }
  return [...lead, ...last];
}

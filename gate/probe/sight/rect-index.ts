import { intersection, type Rect } from '../../record/rect.js';

const BAND = 64;
/** Something that is taller than so many bands is listed in the first of them only. */
const MOST_BANDS = 200;

/** Finds what lies at a place, without going through all that lies elsewhere. */
export class RectIndex<Item extends { rect: Rect }> {
  private readonly bands = new Map<number, Item[]>();

  constructor(items: readonly Item[]) {
    for (const item of items) {
      for (const band of bandsOf(item.rect)) {
        const known = this.bands.get(band);
        if (known) known.push(item);
        else this.bands.set(band, [item]);
      }
    }
  }

  /** An item may be there more than once. */
  at(place: Rect): Item[] {
    return bandsOf(place).flatMap(
      (band) => this.bands.get(band)?.filter(({ rect }) => intersection(rect, place)) ?? [],
    );
  }
}

function bandsOf({ top, bottom }: Rect): number[] {
  const bands = [];
  for (let band = Math.floor(top / BAND); band * BAND < bottom && bands.length < MOST_BANDS; band++) bands.push(band);
  return bands;
}

// Where two pictures differ, and the pictures that show it.
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import type { Box } from '../record/still.js';

/** Of the distance from black to white. One renderer draws the same pixels each time, so this covers only rounding. */
const THRESHOLD = 0.01;
const TILE = 8;
/** So much of the page is shown around a change. */
const MARGIN = 300;
/** Telegram takes a photo of at most 10,000 pixels in width and height together, and 10 MB. */
const TALLEST_SUMMARY = 800;
const GAP = 16;

export interface Difference {
  /** Small squares, which together cover every pixel that differs. */
  tiles: Box[];
  /** Around all those pixels. */
  bounds: Box;
}

/** Undefined if they look the same outside `ignored`. What only the taller one has counts as different. */
export function differenceOf(before: Buffer, after: Buffer, ignored: readonly Box[] = []): Difference | undefined {
  if (before.equals(after)) return undefined;
  const { width, height, data } = markChanges(decodeAlike(before, after), ignored);
  const tiles = new Map<number, Box>();
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (data[pixel * 4 + 3] === 0) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    const corner = (y - (y % TILE)) * width + x - (x % TILE);
    if (!tiles.has(corner)) tiles.set(corner, [x - (x % TILE), y - (y % TILE), TILE, TILE]);
  }
  return tiles.size > 0 ? { tiles: [...tiles.values()], bounds: [left, top, right - left, bottom - top] } : undefined;
}

/** The part of the page that holds the change, three times. `summary` has the top of the three side by side. */
export function illustrate(
  before: Buffer,
  after: Buffer,
  ignored: readonly Box[],
  [x, y, across, down]: Box,
): Record<'before' | 'after' | 'difference' | 'summary', Buffer> {
  const pair = decodeAlike(before, after);
  const [left, top] = [Math.max(0, x - MARGIN), Math.max(0, y - MARGIN)];
  const width = Math.min(pair[0].width, x + across + MARGIN) - left;
  const rows = Math.min(pair[0].height, y + down + MARGIN) - top;
  const marked = overlay(pair[1], markChanges(pair, ignored));
  const crops = [...pair, marked].map((whole) => {
    const crop = new PNG({ width, height: rows });
    PNG.bitblt(whole, crop, left, top, width, rows, 0, 0);
    return crop;
  }) as [PNG, PNG, PNG];
  const summary = new PNG({ width: 3 * width + 2 * GAP, height: Math.min(rows, TALLEST_SUMMARY) });
  summary.data.fill(Buffer.from([96, 96, 96, 255]));
  crops.forEach((crop, index) => PNG.bitblt(crop, summary, 0, 0, width, summary.height, index * (width + GAP), 0));
  // Trying every filter on each row would take three times as long.
  const encode = (png: PNG): Buffer => PNG.sync.write(png, { filterType: 2, deflateLevel: 6, deflateStrategy: 0 });
  return { before: encode(crops[0]), after: encode(crops[1]), difference: encode(crops[2]), summary: encode(summary) };
}

export function holds([x, y, width, height]: Box, [left, top, across, down]: Box): boolean {
  return x <= left && y <= top && x + width >= left + across && y + height >= top + down;
}

export function meets([x, y, width, height]: Box, [left, top, across, down]: Box): boolean {
  return x < left + across && left < x + width && y < top + down && top < y + height;
}

export function grown([x, y, width, height]: Box, by: number): Box {
  return [x - by, y - by, width + 2 * by, height + 2 * by];
}

export function areaOf([, , width, height]: Box): number {
  return width * height;
}

/** Both at the larger size. The padding is a colour that a page is unlikely to end in. */
function decodeAlike(before: Buffer, after: Buffer): [PNG, PNG] {
  const pair = [PNG.sync.read(before), PNG.sync.read(after)] as const;
  const size = { width: Math.max(pair[0].width, pair[1].width), height: Math.max(pair[0].height, pair[1].height) };
  return pair.map((png) => {
    if (png.width === size.width && png.height === size.height) return png;
    const padded = new PNG(size);
    padded.data.fill(Buffer.from([214, 190, 222, 255]));
    PNG.bitblt(png, padded, 0, 0, png.width, png.height, 0, 0);
    return padded;
  }) as [PNG, PNG];
}

/** Red where they differ, and transparent elsewhere. */
function markChanges([before, after]: [PNG, PNG], ignored: readonly Box[]): PNG {
  const { width, height } = before;
  const ignoreMask = new Uint8Array(width * height);
  const column = (x: number): number => Math.min(width, Math.max(0, x));
  for (const [x, y, across, down] of ignored) {
    for (let row = Math.max(0, y); row < Math.min(height, y + down); row++)
      ignoreMask.fill(1, row * width + column(x), row * width + column(x + across));
  }
  const marks = new PNG({ width, height });
  // The edges of letters count too: a full stop that became a comma is little else.
  const options = { threshold: THRESHOLD, includeAA: true, diffMask: true, ignoreMask };
  pixelmatch(before.data, after.data, marks.data, width, height, options);
  return marks;
}

/** The marks, over a pale copy of the page. */
function overlay(page: PNG, marks: PNG): PNG {
  for (let at = 0; at < marks.data.length; at += 4) {
    if (marks.data[at + 3] !== 0) continue;
    const pale = 191 + ((page.data[at + 1] ?? 0) >> 2);
    marks.data[at] = marks.data[at + 1] = marks.data[at + 2] = pale;
    marks.data[at + 3] = 255;
  }
  return marks;
}

// What a thing draws: the difference between a picture with it and one without.
import { contrastOf, type Rgb } from '../record/colour.js';
import type { Rect } from '../record/rect.js';
import type { Pixels } from '../record/sight.js';

export interface Bitmap {
  width: number;
  height: number;
  /** Four bytes for each pixel. */
  data: Uint8Array;
}

/** A pixel that differs, by how much in contrast and in red against green. */
interface Dot {
  x: number;
  y: number;
  contrast: number;
  hue: number;
}

export type Ink = Dot[];

/** A channel that differs by less is rounding. */
const LEAST_DIFFERENCE = 3;
/** About a letter. Contrast is taken for each such strip, so that a gradient is judged all along the line. */
const STRIP = 12;
const FRAME = { colour: [255, 0, 64], halo: [255, 255, 255], width: 3 } as const;

export function inkOf(drawn: Bitmap, without: Bitmap): Ink {
  const ink: Ink = [];
  for (let y = 0; y < Math.min(drawn.height, without.height); y++) {
    for (let x = 0; x < Math.min(drawn.width, without.width); x++) {
      const [one, other] = [colourAt(drawn, x, y), colourAt(without, x, y)];
      const [red, green, blue] = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
      if (Math.max(Math.abs(red), Math.abs(green), Math.abs(blue)) < LEAST_DIFFERENCE) continue;
      ink.push({ x, y, contrast: contrastOf(one, other), hue: Math.abs(red - green) / 510 });
    }
  }
  return ink;
}

/** That of the middle letter, by its strongest pixel. `letters` tells where letters are, even if `ink` has none. */
export function contrastOfInk(ink: Ink, letters = ink): Pick<Pixels, 'contrast' | 'hue'> {
  const stripOf = ({ x }: Dot): number => Math.floor(x / STRIP);
  const strips = new Map(letters.map((dot) => [stripOf(dot), { contrast: 1, hue: 0 }]));
  for (const dot of ink) {
    const strip = strips.get(stripOf(dot));
    if (strip) [strip.contrast, strip.hue] = [Math.max(strip.contrast, dot.contrast), Math.max(strip.hue, dot.hue)];
  }
  const sorted = [...strips.values()].sort((a, b) => a.contrast - b.contrast);
  return sorted[Math.floor(sorted.length / 2)] ?? { hue: 0 };
}

/** How much of what would be drawn is not. Something that shows through counts by how strongly it does. */
export function shareHidden(alone: Ink, left: Ink): number {
  const strength = (ink: Ink): number => ink.reduce((sum, { contrast }) => sum + Math.log(contrast), 0);
  return strength(alone) > 0 ? Math.max(0, 1 - strength(left) / strength(alone)) : 0;
}

/** The share of the smaller ink that lies on the other, or right beside it. */
export function shareMixed(one: Ink, other: Ink): number {
  const [smaller, larger] = [core(one), core(other)].sort((a, b) => a.length - b.length) as [Ink, Ink];
  const taken = new Set(larger.map(({ x, y }) => `${x} ${y}`));
  const touches = ({ x, y }: Dot): boolean => [-1, 0, 1].some((beside) => taken.has(`${x + beside} ${y}`));
  return smaller.length > 0 ? smaller.filter(touches).length / smaller.length : 0;
}

/** Without its glow and its soft edges. */
function core(ink: Ink): Ink {
  const strongest = ink.reduce((most, { contrast }) => Math.max(most, contrast), 1);
  return ink.filter(({ contrast }) => contrast > strongest ** 0.35);
}

/** A frame that shows on any background. It is moved in where it would leave the picture. */
export function drawFrame({ width, height, data }: Bitmap, around: Rect): void {
  const [left, top] = [Math.max(0, Math.round(around.left)), Math.max(0, Math.round(around.top))];
  const [right, bottom] = [Math.min(width, Math.round(around.right)), Math.min(height, Math.round(around.bottom))];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const depth = Math.min(x - left, y - top, right - 1 - x, bottom - 1 - y);
      if (depth <= FRAME.width + 1)
        data.set(depth === 0 || depth > FRAME.width ? FRAME.halo : FRAME.colour, (y * width + x) * 4);
    }
  }
}

function colourAt({ width, data }: Bitmap, x: number, y: number): Rgb {
  const at = (y * width + x) * 4;
  return [data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0];
}

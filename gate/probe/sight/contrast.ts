// Text whose colour may be near that of what lies behind it.
import { blend, contrastOf, luminanceOf, type Rgb } from '../../record/colour.js';
import { areaOf, intersection } from '../../record/rect.js';
import type { Flaw } from '../../record/sight.js';
import { ownPen } from '../drawing.js';
import { scrollerOf, shownPart, type Box } from './boxes.js';
import { following, portsOf } from './clipping.js';
import type { Piece } from './pieces.js';
import { mayBeDark } from './queries.js';
import { RectIndex } from './rect-index.js';
import { boxesWithin, type Suspect } from './suspect.js';

/** From this contrast up, a text is left to axe-core. */
const READABLE = 2;
const HUGE = 48;
const COLOURS = /\b(rgba?|oklch|oklab|lab|lch|color)\([^()]*\)/g;
const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];
/** What the browser paints behind a page that says it can be dark. */
const DARK_CANVAS: Rgb = [18, 18, 18];
const DISABLED = ':disabled, [aria-disabled=true]';

interface Colour {
  rgb: Rgb;
  alpha: number;
}

/** The darkest and the lightest that it may be. Any colour in between may occur too. */
type Shades = readonly [Rgb, Rgb];

const parsed = new Map<string, Colour>();
const listed = new Map<string, Colour[]>();
const behindBoxes = new WeakMap<Box, Shades>();

export function findFaintTexts(pieces: readonly Piece[], boxes: readonly Box[]): Suspect[] {
  const fills = new RectIndex(boxes.filter(({ isFilled, parent }) => isFilled && parent?.parent));
  return pieces.flatMap((piece) => {
    const { box, lines, form } = piece;
    const line = lines.map((one) => shownPart(one, portsOf(piece))).find(Boolean) ?? lines[0];
    if (form === 'control' || form === 'sign' || !line) return [];
    const own = box.line.find(({ colour }) => colourOf(colour).alpha > 0.9);
    // Something that is not around it in the markup may still lie behind it, unless its own box is in between.
    const strangers = fills
      .at(line)
      .filter((one) => !one.holds(box) && !box.holds(one) && (!own?.parent?.parent || own.holds(one)))
      .filter(
        (one) =>
          scrollerOf(one.around) === scrollerOf(box.around) && (one.element as HTMLImageElement).naturalWidth !== 0,
      )
      .filter(({ rect }) => areaOf(intersection(rect, line)) > areaOf(line) / 2);
    // What lies behind it there changes all the time.
    if (strangers.some(({ element }) => /^(canvas|video)$/.test(element.localName))) return [];
    const contrast = Math.min(...[box, ...strangers].map((backdrop) => contrastOn(box, backdrop)));
    if (contrast >= READABLE || isDisabled(box)) return [];
    const backdrop = box.line.find(({ isFilled }) => isFilled);
    const dependsOnPicture = [...box.line.slice(0, own && box.line.indexOf(own) + 1), ...strangers].some(hasPicture);
    const id = `faint ${inksOf(box)
      .map(({ rgb, alpha }) => [...rgb, alpha * box.opacity].join())
      .join()} ${behind(box).join()} ${dependsOnPicture ? backdrop?.name : ''}`;
    const variant = variantOf(piece, contrast, backdrop);
    if (variant === 'ornament') return [];
    return {
      kind: 'faint',
      id,
      piece,
      other: backdrop,
      amount: contrast,
      share: 1,
      variant,
      dependsOnPicture,
      spot: following(piece, line),
    };
  });
}

/** The least contrast that the text of `box` may have on `backdrop`. */
export function contrastOn(box: Box, backdrop = box, opacity = box.opacity): number {
  const shades = behind(backdrop);
  const [darkest, lightest] = [luminanceOf(shades[0]), luminanceOf(shades[1])];
  const contrasts = inksOf(box).flatMap(({ rgb, alpha }) =>
    luminanceOf(rgb) > darkest && luminanceOf(rgb) < lightest
      ? [1]
      : [...new Set(shades)].map((shade) => contrastOf(blend(rgb, alpha * opacity, shade), shade)),
  );
  return Math.min(21, ...contrasts);
}

export function hasInk(box: Box): boolean {
  return inksOf(box).length > 0;
}

/** None, for a text that is made clear on purpose. */
function inksOf(box: Box): Colour[] {
  const { style, element } = box;
  const fill = (element as SVGElement).ownerSVGElement ? style.fill : style.webkitTextFillColor;
  const ink = coloursIn(fill).filter(({ alpha }) => alpha > 0.02);
  if (ink.length > 0) return ink;
  const filler = box.line.find((one) => one.style.backgroundClip === 'text' && one.isFilled);
  if (filler) return coloursIn(filler.image === 'none' ? filler.colour : filler.image);
  // Letters that were emptied for a gradient, and got none.
  return box.isReplaced || colourOf(style.color).alpha === 0 ? [] : coloursIn(fill);
}

function behind(box: Box | undefined): Shades {
  if (!box) return [mayBeDark() ? DARK_CANVAS : WHITE, WHITE];
  let shades = behindBoxes.get(box);
  if (shades) return shades;
  shades = behind(box.parent);
  if (box.isFilled && box.style.backgroundClip !== 'text') {
    shades = hasPicture(box) ? [BLACK, WHITE] : under([colourOf(box.colour)], shades);
    // Layers are listed from the top down.
    for (const layer of box.image.split('gradient(').slice(1).reverse()) shades = under(coloursIn(layer), shades);
  }
  behindBoxes.set(box, shades);
  return shades;
}

function under(colours: Colour[], shades: Shades): Shades {
  const [only] = colours;
  if (colours.length === 1 && only?.alpha === 1) return [only.rgb, only.rgb];
  const all = colours.flatMap(({ rgb, alpha }) => shades.map((shade) => blend(rgb, alpha, shade)));
  const [darkest = shades[0], ...rest] = all.sort((a, b) => luminanceOf(a) - luminanceOf(b));
  return [darkest, rest.at(-1) ?? shades[1]];
}

function hasPicture({ element, image, style }: Box): boolean {
  // The picture in a field is its icon.
  if (/^(input|select|textarea)$/.test(element.localName)) return false;
  return /^(img|svg)$/.test(element.localName) || (image.includes('url(') && style.backgroundClip !== 'text');
}

function isDisabled({ element, seen }: Box): boolean {
  return (
    seen.cursor === 'not-allowed' ||
    !!element.closest(DISABLED) ||
    !!element.closest('label')?.control?.matches(DISABLED)
  );
}

function variantOf({ box, em, form, text }: Piece, contrast: number, backdrop?: Box): Flaw['variant'] | 'ornament' {
  const isFloating = boxesWithin(box, backdrop).some(({ floats }) => floats);
  // A watermark, or a big number behind a card's text.
  if (em >= HUGE && (isFloating || !/\p{L}/u.test(text))) return 'ornament';
  const dimmer = box.line.findLast(({ opacity }) => opacity < 0.9);
  if (dimmer && contrastOn(box, box, 1) >= READABLE) {
    return isFloating || dimmer !== box || box.isFilled || isOddOneOut(box) ? 'dimmed' : undefined;
  }
  if (contrast > 1.02 || form !== 'text' || !backdrop?.parent?.parent) return undefined;
  if (contrastOf(behind(backdrop)[0], behind(backdrop.parent)[0]) < 1.1) return undefined;
  // Words of a sentence that are blacked out.
  return backdrop.style.display === 'inline' && backdrop.parent.seen.text ? 'ornament' : 'patch';
}

/** Others of its row are not dimmed, so its dimness says something: a day of another month, a step not yet reached. */
function isOddOneOut({ element, style }: Box): boolean {
  return [...(element.parentElement?.children ?? [])].some(
    (other) =>
      other.localName === element.localName &&
      other.classList[0] === element.classList[0] &&
      getComputedStyle(other).opacity !== style.opacity,
  );
}

function coloursIn(value: string): Colour[] {
  const colours = listed.get(value) ?? (value.match(COLOURS) ?? []).map(colourOf);
  listed.set(value, colours);
  return colours;
}

/** A canvas reads every way to write a colour. */
function colourOf(written: string): Colour {
  let colour = parsed.get(written);
  if (colour) return colour;
  const pen = ownPen(1, 1);
  if (pen) Object.assign(pen, { fillStyle: written }).fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pen?.getImageData(0, 0, 1, 1).data ?? [];
  parsed.set(written, (colour = { rgb: [red, green, blue], alpha: alpha / 255 }));
  return colour;
}

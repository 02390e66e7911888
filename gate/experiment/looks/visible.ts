// Whether the pixels bear out a flaw, and whether it keeps a person from reading or using something.
import type { Flaw, Pixels } from '../../record/sight.js';

/** Below these contrasts a text can hardly be told from its background, and is hard to read. */
const CONTRAST = { unreadable: 1.5, low: 2 };
/** Red on green can be read, however alike they are in lightness. */
const OTHER_HUE = 0.35;
/** Fainter text is a watermark, or lies behind a tint. */
const LEGIBLE = 1.6;
/** A box that differs less from what is around it has no edge that a person would see. */
const EDGE = 1.04;

export type Gravity = 'grave' | 'slight';

/** Undefined for a flaw that nobody can see. */
export function gravityOf(flaw: Flaw, pixels: Pixels | undefined): Gravity | undefined {
  const { kind, amount, share, count, isSideways, isInCorner, variant } = flaw;
  if (kind === 'wide') return 'grave';
  const { contrast = 0, otherContrast = 0, harmed = 0, hue = 0 } = pixels ?? {};
  const grading = (isSeen: boolean, isGrave: boolean): Gravity | undefined =>
    isSeen ? (isGrave ? 'grave' : 'slight') : undefined;
  switch (kind) {
    case 'faint': {
      const worst = contrastFrom(flaw, pixels);
      return grading(
        contrast > 0 && worst < (variant ? CONTRAST.unreadable : CONTRAST.low),
        worst < CONTRAST.unreadable && hue < OTHER_HUE,
      );
    }
    case 'collision':
      return grading(
        Math.min(contrast, otherContrast) > LEGIBLE && harmed > 0.15,
        amount > 1.2 || share > 0.3 || count > 4,
      );
    case 'covered':
      return grading(
        contrast > (flaw.subject.text ? LEGIBLE : EDGE) && harmed > 0.6,
        (amount > 1.5 && !isInCorner) || share > 0.5 || count > 4,
      );
    case 'crowded':
      return grading(contrast > LEGIBLE, share > 0.2);
    case 'intrusion':
      return grading(contrast > LEGIBLE && otherContrast > EDGE, amount > 1.5);
    case 'cut':
      return grading(contrast > EDGE, !isSideways || amount > 0.75 || share > 0.25);
    case 'spill':
      return grading(contrast > EDGE && otherContrast > EDGE, amount > (flaw.subject.text ? 1 : 2));
  }
}

/** Styles give the least that it may be, and so do the pixels of thin letters. */
export function contrastFrom({ amount }: Flaw, pixels: Pixels | undefined): number {
  return Math.max(amount, pixels?.contrast ?? 1);
}

/** An area of the screen, in CSS pixels. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const EVERYWHERE: Rect = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export const widthOf = ({ left, right }: Rect): number => right - left;
export const heightOf = ({ top, bottom }: Rect): number => bottom - top;
export const areaOf = (rect: Rect | undefined): number => (rect ? widthOf(rect) * heightOf(rect) : 0);

export function centreOf({ left, top, right, bottom }: Rect): { x: number; y: number } {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function intersection(one: Rect | undefined, other: Rect | undefined): Rect | undefined {
  if (!one || !other) return undefined;
  const [left, right] = [Math.max(one.left, other.left), Math.min(one.right, other.right)];
  const [top, bottom] = [Math.max(one.top, other.top), Math.min(one.bottom, other.bottom)];
  return left < right && top < bottom ? { left, top, right, bottom } : undefined;
}

/** A negative amount shrinks it. */
export function grown({ left, top, right, bottom }: Rect, across: number, down = across): Rect {
  return { left: left - across, top: top - down, right: right + across, bottom: bottom + down };
}

export function moved({ left, top, right, bottom }: Rect, across: number, down: number): Rect {
  return { left: left + across, top: top + down, right: right + across, bottom: bottom + down };
}

/** The same rectangle, moved as little as it takes to lie within `area`, and cut if it is the larger. */
export function movedInto(rect: Rect, area: Rect): Rect | undefined {
  const across = Math.max(area.left - rect.left, Math.min(0, area.right - rect.right));
  const down = Math.max(area.top - rect.top, Math.min(0, area.bottom - rect.bottom));
  return intersection(moved(rect, across, down), area);
}

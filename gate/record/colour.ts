// Contrast as WCAG 2 defines it.

/** Red, green and blue from 0 to 255. */
export type Rgb = readonly [number, number, number];

export function luminanceOf([red, green, blue]: Rgb): number {
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** From 1, for colours that are equally light, to 21. */
export function contrastOf(one: Rgb, other: Rgb): number {
  const [first, second] = [luminanceOf(one) + 0.05, luminanceOf(other) + 0.05];
  return Math.max(first, second) / Math.min(first, second);
}

/** `alpha` of one colour over another. */
export function blend(over: Rgb, alpha: number, under: Rgb): Rgb {
  const mix = (channel: 0 | 1 | 2): number => over[channel] * alpha + under[channel] * (1 - alpha);
  return [mix(0), mix(1), mix(2)];
}

function linear(channel: number): number {
  const share = channel / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
}

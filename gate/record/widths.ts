// At which widths a screen is looked at, and between which a flaw shows.
import { DEVICE_WIDTHS, SWEPT, type Widths } from './display.js';

/** Within two breakpoints most flaws only grow as the screen narrows, but a row that wraps has breakpoints of its own. */
const ALWAYS = [SWEPT[0], 375, 412, 600, 768, 1024, 1280, SWEPT[1]];
const MOST_BREAKPOINTS = 10;

/** In order: a few that every page gets, and the narrow end of each stretch between the page's breakpoints. */
export function widthsToTry(breakpoints: readonly number[]): number[] {
  const inRange = breakpoints.filter((width) => width >= SWEPT[0] && width < SWEPT[1]).slice(0, MOST_BREAKPOINTS);
  return [...new Set([...ALWAYS, ...inRange.map((width) => width + 1)])].sort((a, b) => a - b);
}

/** The unbroken range around `width` in which something shows. Its ends are found by bisection. */
export async function rangeAround(
  width: number,
  tried: readonly number[],
  shows: (width: number) => Promise<boolean>,
): Promise<Widths> {
  const end = async (onward: number[]): Promise<number> => {
    let inside = width;
    for (let outside of onward) {
      if (await shows(outside)) {
        inside = outside;
        continue;
      }
      // Most ranges end at a breakpoint, which lies right beside one of the two.
      const step = Math.sign(outside - inside);
      const guesses = [outside - step, inside + step];
      while (Math.abs(outside - inside) > 1) {
        const middle = guesses.shift() ?? Math.round((inside + outside) / 2);
        if (await shows(middle)) inside = middle;
        else outside = middle;
      }
      break;
    }
    return inside;
  };
  return [await end(tried.filter((one) => one < width).reverse()), await end(tried.filter((one) => one > width))];
}

export function deviceWidthsIn([from, to]: Widths): number[] {
  return DEVICE_WIDTHS.filter((width) => width >= from && width <= to);
}

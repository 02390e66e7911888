// Bundled into one script, which runs first in every frame of a scenario. It only looks: Playwright acts.
import { ancestry, holds } from '../../page/tree.js';
import { alphaOf, isShown, overlap } from '../../page/visibility.js';
import { inArea } from './area.js';
import { coverOf } from './cover.js';
import { isInPopup, layerOf, partsOf, popupOver } from './popups.js';
import { standInFor, survey, type Survey, type Terms } from './survey.js';
import { linesOfPage, passagesOf, textOf, type Passage } from './text.js';

const LONGEST_TIMER_MS = 1500;

/** What the last look found in the way, and of what. */
let obstacle: { cover?: Element; element?: Element } = {};
let timersDue = 0;

const eyes = {
  survey(elements: Element[], terms: Terms): Survey {
    const { cover, element, ...found } = survey(elements, terms);
    if (cover) obstacle = { cover, element };
    return found;
  },
  standInFor,
  isCovered(element: Element): boolean {
    obstacle = { cover: coverOf(element), element };
    return obstacle.cover !== undefined;
  },
  /** Text that is only dimmed by a backdrop can still be read. */
  read(phrase: string, area: string | undefined, affirmed: boolean): 'shown' | 'covered' | 'absent' {
    const passages = inArea(passagesOf(phrase, affirmed), area);
    if (passages.length === 0) return 'absent';
    return !affirmed || passages.some(isReadable) ? 'shown' : 'covered';
  },
  linesOfPage,
  isBlank: () =>
    linesOfPage().length === 0 &&
    ![...document.querySelectorAll('img, svg, canvas, video, iframe, input, textarea, button')].some(isShown),
  obstacle: () => popupOver(obstacle.cover, obstacle.element),
  dialog: () => popupOver(),
  wholeFrame: () => partsOf(document.documentElement),
  heading(): string {
    const heading = [...document.querySelectorAll('h1, h2')].find((one) => isShown(one) && !isInPopup(one));
    return heading ? textOf(heading) : document.title;
  },
  /** Milliseconds until the short timers that are now set have run. */
  timersLeft: () => Math.max(0, timersDue - performance.now()),
};

function isReadable({ element, boxOf }: Passage): boolean {
  // A toast that lets clicks through is not found at its own place.
  const cover = getComputedStyle(element).pointerEvents === 'none' ? undefined : coverOf(element, boxOf);
  const box = boxOf();
  if (!cover || !box || !layerOf(cover, element)) return true;
  obstacle = { cover, element };
  return !ancestry(cover).some(
    (outer) => !holds(outer, element) && isOpaque(outer) && overlap(box, outer.getBoundingClientRect()),
  );
}

function isOpaque(element: Element): boolean {
  const { backgroundColor, opacity } = getComputedStyle(element);
  return (element.matches('img, iframe') ? 1 : alphaOf(backgroundColor)) * Number(opacity) >= 0.9;
}

window.setTimeout = new Proxy(window.setTimeout.bind(window), {
  apply(original, self, args: unknown[]): unknown {
    const delay = Number(args[1] ?? 0);
    if (delay <= LONGEST_TIMER_MS) timersDue = Math.max(timersDue, performance.now() + delay);
    return Reflect.apply(original, self, args);
  },
});

declare global {
  var __scenario: typeof eyes;
}
Object.defineProperty(globalThis, '__scenario', { value: eyes });

// What the gate can ask about how the screen looks.
import { TRANSPARENT } from '../../../page/visibility.js';
import { areaOf, EVERYWHERE, grown, intersection, type Rect } from '../../record/rect.js';
import type { Flaw, Restyling, Whereabouts } from '../../record/sight.js';
import { advanceAnimations } from '../animations.js';
import { findWidest } from '../layout.js';
import { anyListener } from '../listeners.js';
import { nextRealFrame, pass, showFrame } from '../observe.js';
import { watchesSizes } from '../observers.js';
import { viewport } from '../patch.js';
import { scanPage } from '../scan.js';
import { latest } from '../view.js';
import { boxesOf, type Box } from './boxes.js';
import { findCuts, findSpills, reachesOf, shareOutside } from './clipping.js';
import { contrastOn, findFaintTexts, hasInk } from './contrast.js';
import { describe, placeOf } from './describe.js';
import { asSeen, scrollTo, spotOnScreen } from './in-view.js';
import { isMuted, mute, unmute } from './muting.js';
import { findOverlaps } from './overlaps.js';
import { piecesIn, plain, wholeOf } from './pieces.js';
import { hasScriptQueries, listQueries } from './queries.js';
import { restyle } from './restyle.js';
import type { Suspect } from './suspect.js';

/** Of the suspects with one id, so many are tried until one is in plain view. */
const TRIES = 4;
const MOST_IDS = 40;
/** A page may wait until resizing has stopped. */
const DEBOUNCE_MS = 300;

let suspects = new Map<string, Suspect>();
let scrollBack: (() => void) | undefined;

export const sightApi = {
  queries: listQueries,

  mute,
  unmute,

  /** `isResized` lets the page's scripts hear of the new size or colour scheme first. */
  async flaws(isResized: boolean): Promise<Flaw[]> {
    if (isResized && !isMuted() && (hasScriptQueries() || anyListener(['resize']) || watchesSizes())) {
      await showFrame();
      await pass(DEBOUNCE_MS, 1);
    }
    advanceAnimations(0);
    const scan = scanPage();
    const boxes = boxesOf(scan);
    // What lies behind an open menu or dialog is not to be read now, and cannot be scrolled.
    const popup = boxes.find(({ element }) => element === latest.popup?.element);
    const pieces = piecesIn(popup ? boxes.filter((box) => popup.holds(box)) : boxes);
    const found = [
      ...findFaintTexts(pieces, boxes).sort((a, b) => a.amount - b.amount),
      ...[...findCuts(pieces), ...findSpills(pieces), ...findOverlaps(pieces, boxes)].sort(byGravity),
    ];
    const tries = new Map<string, number>();
    suspects = new Map();
    for (const suspect of found) {
      const tried = tries.get(suspect.id) ?? 0;
      if (suspects.has(suspect.id) || tried >= TRIES || suspects.size >= MOST_IDS) continue;
      tries.set(suspect.id, tried + 1);
      const seen = asSeen(suspect);
      if (seen) suspects.set(seen.id, seen);
    }
    const wide = tooWide(boxes, findWidest(scan));
    if (wide) suspects.set(wide.id, wide);
    return [...suspects.values()].map((one) => describe(one, found.filter(({ id }) => id === one.id).length, boxes));
  },

  /** Scrolls to a flaw of the last `flaws`. Returns where it is on the screen, and what lies at the screen's corner. */
  async scrollToFlaw(id: string): Promise<{ spot: Rect; edge?: Rect; corner: [number, number] } | undefined> {
    const suspect = suspects.get(id);
    if (!suspect) return undefined;
    scrollBack = scrollTo(suspect);
    // A picture would still show a box as it was scrolled in the last frame.
    await nextRealFrame();
    const spot = spotOnScreen(suspect);
    const edge = suspect.other && plain(suspect.other.element.getBoundingClientRect());
    return spot && { spot, edge, corner: [viewport.scrollX, viewport.scrollY] };
  },

  restyle: (id: string, how: Restyling): void => restyle(suspects.get(id), how),

  /** Takes back `scrollToFlaw` and `restyle`. */
  putBack(): void {
    restyle();
    scrollBack?.();
  },

  whereabouts(place: string): Whereabouts | undefined {
    const boxes = boxesOf(scanPage()).filter(({ opacity }) => opacity >= TRANSPARENT);
    const floaters = boxes.filter(({ floats }) => floats).map(wholeOf);
    const piece = [...piecesIn(boxes), ...floaters].find((one) => placeOf(one) === place);
    if (!piece) return undefined;
    const reach = reachesOf(piece).reduce<Rect | undefined>((all, one) => intersection(all, one.reach), EVERYWHERE);
    const { left = 0, top = 0 } = piece.lines[0] ?? {};
    return {
      lost: shareOutside(piece.lines, reach),
      area: areaOf(piece.box.rect),
      at: [left + viewport.scrollX, top + viewport.scrollY],
      contrast: contrastOn(piece.box),
      hasInk: hasInk(piece.box),
    };
  },
};

/** Text before controls, since a picture shows best what is cut in the middle. */
function byGravity(one: Suspect, other: Suspect): number {
  const rank = ({ piece, isLost }: Suspect): number => Number(piece.form === 'control') + 2 * Number(isLost ?? false);
  return rank(one) - rank(other) || other.amount - one.amount;
}

function tooWide(boxes: readonly Box[], widest: Element | undefined): Suspect | undefined {
  const box = boxes.find(({ element }) => element === widest);
  if (!box) return undefined;
  const piece = { ...wholeOf(box), text: box.element.textContent };
  const place = (): Rect => grown(box.element.getBoundingClientRect(), 0, 4);
  const amount = document.scrollingElement?.scrollWidth ?? 0;
  return {
    kind: 'wide',
    id: 'wide',
    piece,
    amount,
    share: 1 - viewport.innerWidth / amount,
    spot: () => intersection(place(), rightEdge()) ?? place(),
  };
}

/** The strip along the right of the screen, as it is before any scrolling to the side. */
function rightEdge(): Rect {
  const right = document.documentElement.clientWidth - viewport.scrollX;
  return { ...EVERYWHERE, left: right - 80, right };
}

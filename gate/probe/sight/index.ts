// What the gate can ask about how the screen looks.
import { ancestry } from '../../../page/tree.js';
import { EVERYWHERE, intersection, type Rect } from '../../record/rect.js';
import type { Flaw, Part, Restyling, Whereabouts } from '../../record/sight.js';
import { excerpt } from '../../record/text.js';
import { isUsable } from '../../record/view.js';
import { advanceAnimations } from '../animations.js';
import { findWidest, unquote } from '../layout.js';
import { anyListener } from '../listeners.js';
import { refer } from '../naming.js';
import { pass, showFrame } from '../observe.js';
import { viewport } from '../patch.js';
import { scanPage } from '../scan.js';
import { latest } from '../view.js';
import { boxesOf, type Box } from './boxes.js';
import { findCuts, findSpills, reachesOf, shareOutside } from './clipping.js';
import { contrastOn, findFaintTexts } from './contrast.js';
import { asSeen, scrollTo, spotOnScreen } from './in-view.js';
import { findOverlaps } from './overlaps.js';
import { piecesIn, plain } from './pieces.js';
import { hasScriptQueries, listQueries } from './queries.js';
import { restyle } from './restyle.js';
import type { Suspect } from './suspect.js';

/** Of the suspects with one id, so many are tried until one is in plain view. */
const TRIES = 4;
const MOST_IDS = 40;
const MOST_NEARBY = 3;
/** A page may wait until resizing has stopped. */
const DEBOUNCE_MS = 300;
const LONGEST_TEXT = 80;

let suspects = new Map<string, Suspect>();

export const sightApi = {
  queries: listQueries,

  /** Lets the page's scripts hear of a new size or colour scheme. */
  async adapt(hasChanged: boolean): Promise<void> {
    if (hasChanged && (hasScriptQueries() || anyListener(['resize', 'ResizeObserver']))) {
      await showFrame();
      await pass(DEBOUNCE_MS, 1);
    }
    advanceAnimations(0);
  },

  flaws(): Flaw[] {
    const scan = scanPage();
    const boxes = boxesOf(scan);
    const pieces = piecesIn(boxes);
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
    return [...suspects.values()].map(describe);
  },

  /** Scrolls to a flaw of the last `flaws`. Returns where it is on the screen, and what lies at the screen's corner. */
  scrollToFlaw(id: string): { spot: Rect; edge?: Rect; corner: [number, number] } | undefined {
    const suspect = suspects.get(id);
    if (!suspect) return undefined;
    scrollTo(suspect);
    const spot = spotOnScreen(suspect);
    const edge = suspect.other && plain(suspect.other.element.getBoundingClientRect());
    return spot && { spot, edge, corner: [viewport.scrollX, viewport.scrollY] };
  },

  restyle: (id?: string, how?: Restyling): void => restyle(suspects.get(id ?? ''), how),

  whereabouts(text: string): Whereabouts | undefined {
    const piece = piecesIn(boxesOf(scanPage())).find((one) => excerpt(one.text, LONGEST_TEXT) === text);
    if (!piece) return undefined;
    const reach = reachesOf(piece).reduce<Rect | undefined>((all, one) => intersection(all, one.reach), EVERYWHERE);
    const x = (piece.lines[0]?.left ?? 0) + viewport.scrollX;
    return { lost: shareOutside(piece.lines, reach), x, contrast: contrastOn(piece.box) };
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
  const measure = (): Rect[] => [plain(box.element.getBoundingClientRect())];
  const piece = { box, form: 'control', text: box.element.textContent, em: 16, lines: measure(), measure } as const;
  const amount = document.scrollingElement?.scrollWidth ?? 0;
  return {
    kind: 'wide',
    id: 'wide',
    piece,
    amount,
    share: 1,
    spot: () => intersection(measure()[0], rightEdge()) ?? measure()[0],
  };
}

/** The strip along the right of the screen, as it is before any scrolling to the side. */
function rightEdge(): Rect {
  const right = document.documentElement.clientWidth - viewport.scrollX;
  return { ...EVERYWHERE, left: right - 80, right };
}

function describe(suspect: Suspect): Flaw {
  const { kind, id, amount, share, isSideways, isPlotted, floating, isPinned, guise, isOnPicture } = suspect;
  const { piece, other, otherPiece } = suspect;
  const { left = 0, top = 0 } = piece.lines[0] ?? {};
  const origin = (isPinned ? piece.box.parent : (otherPiece?.box ?? other))?.rect;
  return {
    ...{ kind, id, amount, share, isSideways, isPlotted, floating, isPinned, guise, isOnPicture },
    subject: partOf(piece.box, piece.text),
    other: other && partOf(other, otherPiece?.text ?? ''),
    offset: [left - (origin?.left ?? -viewport.scrollX), top - (origin?.top ?? -viewport.scrollY)],
    font: unquote(piece.box.style.fontFamily.split(',')[0] ?? ''),
    nearby: kind === 'cut' || guise === 'patch' ? controlsNear(kind === 'cut' ? (other ?? piece.box) : piece.box) : [],
  };
}

function partOf({ element }: Box, text: string): Part {
  return { element: refer(element), text: excerpt(text, LONGEST_TEXT) };
}

/** One of each sort: those that it lies in, and then those in the boxes around it. */
function controlsNear({ element }: Box): number[] {
  const line = ancestry(element);
  const distanceTo = (control: Element): number => {
    const at = line.findIndex((one) => one.contains(control));
    return control.contains(element) ? -1 : at === 0 ? 1.5 : at;
  };
  const near = latest.controls
    .map(({ control, seen }, index) => ({ control, index, distance: distanceTo(seen.element) }))
    .filter(({ control, distance }) => isUsable(control) && /button|box|toggle/.test(control.kind) && distance <= 3)
    .sort((a, b) => a.distance - b.distance);
  const isAmongFirstOfFamily = ({ control }: (typeof near)[number], at: number): boolean =>
    near.slice(0, at).filter((one) => one.control.family === control.family).length < 2;
  return near
    .filter(isAmongFirstOfFamily)
    .slice(0, MOST_NEARBY)
    .map(({ index }) => index);
}

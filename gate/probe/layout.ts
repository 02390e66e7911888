// Measures of the screen as a whole.
import { ancestry } from '../../page/tree.js';
import { hasPlace } from '../../page/visibility.js';
import { excerpt } from '../record/text.js';
import { BROKEN_WORD, type BrokenText, type Legibility, type Overflow } from '../record/view.js';
import { isBelowTheFold, viewportSource } from './aim.js';
import type { Found } from './controls.js';
import { hasBackground, isDrawn } from './cover.js';
import { refer } from './naming.js';
import { viewport } from './patch.js';
import { roots } from './roots.js';
import type { Scan, Seen } from './scan.js';

const SMALLEST_TEXT = 11;
const SMALLEST_TARGET = 24;
const FEW = 5;

type Written = Pick<Seen, 'text' | 'element'>;

function scrollsSideways(): boolean {
  const root = document.scrollingElement;
  return (
    !!root &&
    root.scrollWidth > root.clientWidth + 1 &&
    !/hidden|clip/.test(getComputedStyle(viewportSource(document)).overflowX)
  );
}

export function measureOverflow(scan: Scan): Overflow | undefined {
  const [root, widest] = [document.scrollingElement, findWidest(scan)];
  if (!root || !widest) return undefined;
  const measures = { contentWidth: root.scrollWidth, viewportWidth: root.clientWidth };
  return widest === root
    ? { ...measures, text: '' }
    : { ...measures, widest: refer(widest), text: widest.textContent.slice(0, 1000) };
}

/** What makes the page scroll sideways, if it does. It is the page itself where no element can be blamed. */
export function findWidest(scan: Scan): Element | undefined {
  const root = document.scrollingElement;
  if (!root || !scrollsSideways()) return undefined;
  // A page scrolls only towards the end of its lines, so what is put away on the other side is not to blame.
  const isRightToLeft = getComputedStyle(document.body ?? root).direction === 'rtl';
  const reach = (element: Element): number => {
    const { left, right } = element.getBoundingClientRect();
    const spills = getComputedStyle(element).overflowX === 'visible' && element.childElementCount === 0;
    if (isRightToLeft) return root.clientWidth - left - viewport.scrollX;
    return Math.max(right, spills ? left + element.scrollWidth : 0) + viewport.scrollX;
  };
  let widest = root;
  let furthest = root.clientWidth;
  for (const { element } of scan.elements) {
    if (element.ownerDocument !== document || reach(element) <= furthest || isContained(element)) continue;
    [widest, furthest] = [element, reach(element)];
  }
  return widest;
}

/** Whether something around the element scrolls or clips it, or pins it to the screen. */
function isContained(element: Element, overflow = /auto|scroll|hidden|clip/): boolean {
  return ancestry(element).some((outer) => {
    const style = getComputedStyle(outer);
    return (
      style.position === 'fixed' ||
      (outer !== element && !outer.matches('html, body') && overflow.test(style.overflowX))
    );
  });
}

export function fieldTexts(scan: Scan): Written[] {
  return scan.elements
    .filter(({ element, faint }) => !faint && /^(input|textarea|select)$/.test(element.localName))
    .filter(({ element }) => !/^(checkbox|radio|range)$/.test((element as HTMLInputElement).type))
    .map(({ element }) => {
      const { selectedOptions, value } = element as Partial<HTMLSelectElement>;
      return { element, text: selectedOptions ? (selectedOptions[0]?.label ?? '') : (value ?? '') };
    });
}

export function findBrokenTexts(texts: Written[]): BrokenText[] {
  const broken: BrokenText[] = [];
  for (const { text, element } of texts) {
    const match = BROKEN_WORD.exec(text);
    if (!match || element.closest('code, kbd, samp, var') || !hasPlace(element)) continue;
    const near = text.slice(Math.max(0, match.index - 40), match.index + match[0].length + 40);
    if (broken.push({ word: match[0], text: excerpt(near, 120), element: refer(element) }) >= FEW * 4) break;
  }
  return broken;
}

export function showsSomething(scan: Scan): boolean {
  const hasArea = (element: Element): boolean => {
    const { width, height, right, bottom } = element.getBoundingClientRect();
    return width > 1 && height > 1 && right + viewport.scrollX > 0 && bottom + viewport.scrollY > 0;
  };
  if (
    scan.texts.some(
      ({ element }) => hasArea(element) || getComputedStyle(element).display === 'contents' || element.scrollHeight > 1,
    )
  )
    return true;
  return scan.elements.some(({ element, faint }) => {
    const style = getComputedStyle(element);
    if (/url\(|paint\(/.test(style.backgroundImage)) return true;
    if (faint || element.matches('html, body') || !hasArea(element)) return false;
    if (
      element.matches('img, svg, video, audio, iframe, embed, object, input, button, select, textarea, progress, meter')
    )
      return true;
    if (element.localName === 'canvas') return isDrawn(element as HTMLCanvasElement);
    const { width, height } = element.getBoundingClientRect();
    const isShape =
      width * height < viewport.innerWidth * viewport.innerHeight * 0.8 &&
      (hasBackground(style) || style.borderTopWidth !== '0px');
    return isShape || ['::before', '::after'].some((pseudo) => getComputedStyle(element, pseudo).content !== 'none');
  });
}

export function findFailedFonts(): string[] {
  const faces = roots().flatMap((root) => ('fonts' in root ? [...root.fonts] : []));
  const families = (status: FontFaceLoadStatus): string[] =>
    faces.filter((face) => face.status === status).map((face) => unquote(face.family));
  return [...new Set(families('error'))].filter((family) => !families('loaded').includes(family));
}

export function measureLegibility(scan: Scan, controls: readonly Found[]): Legibility {
  const texts = scan.texts.slice(0, 500).map(({ element }) => ({ element, style: getComputedStyle(element) }));
  const declared = [...document.fonts].map((face) => unquote(face.family).toLowerCase());
  const firstFonts = new Set(texts.map(({ style }) => unquote(style.fontFamily.split(',')[0] ?? '')));
  const isCut = (element: Element): boolean => {
    const { left, right } = element.getBoundingClientRect();
    const edge = scrollsSideways() ? Infinity : viewport.innerWidth;
    const straddles = (left < -4 && right > 4) || (left < edge - 4 && right > edge + 4);
    return (
      straddles &&
      !ancestry(element).some(
        (one) => !one.matches('html, body') && /auto|scroll/.test(getComputedStyle(one).overflowX),
      )
    );
  };
  const elements = controls.map(({ seen }) => seen.element);
  // A dialog stops the page behind it from scrolling on purpose.
  const pushedOff = controls.some(({ control }) => control.covered) ? [] : elements.filter(isBelowTheFold);
  return {
    tinyTexts: texts
      .map(({ element, style }) => ({ element, pixels: parseFloat(style.fontSize) }))
      .filter(({ element, pixels }) => pixels > 0 && pixels < SMALLEST_TEXT && !element.closest('svg, sub, sup'))
      .slice(0, FEW)
      .map(({ element, pixels }) => ({ element: refer(element), pixels })),
    smallTargets: controls
      .filter(
        ({ control, seen }) =>
          (control.kind === 'button' || control.kind === 'box') && !control.disabled && !seen.faint,
      )
      .map(({ seen: { element } }) => ({ element, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.width < SMALLEST_TARGET || box.height < SMALLEST_TARGET)
      .slice(0, FEW)
      .map(({ element, box }) => ({
        element: refer(element),
        width: Math.round(box.width),
        height: Math.round(box.height),
      })),
    cutOff: [...new Set([...pushedOff, ...[...elements, ...texts.map(({ element }) => element)].filter(isCut)])]
      .slice(0, FEW)
      .map(refer),
    firstFonts: [...firstFonts].filter((family) => !declared.includes(family.toLowerCase())),
  };
}

export function unquote(family: string): string {
  return family.trim().replace(/^["']|["']$/g, '');
}

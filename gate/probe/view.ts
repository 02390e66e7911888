// The page as the driver is told of it.
import { hash } from '../record/text.js';
import type { Bulk, Observation } from '../record/protocol.js';
import { LONGEST_TEXT } from '../record/view.js';
import { hasUnfinishedAnimations } from './animations.js';
import { timerSignature } from './clock.js';
import { findControls, type Found } from './controls.js';
import { drawingHash } from './drawing.js';
import { listKinds } from './kinds.js';
import { fieldTexts, findBrokenTexts, findFailedFonts, measureOverflow, showsSomething } from './layout.js';
import { hears, KEYS } from './listeners.js';
import { outlineLists } from './lists.js';
import { labelOf } from './naming.js';
import { noticesScrolling } from './observers.js';
import { real, viewport } from './patch.js';
import { openPopup, type Popup } from './popups.js';
import { paintOfPage } from './response.js';
import { roots } from './roots.js';
import { addListeners, pageWideListeners, type Scan, type Seen } from './scan.js';
import { marksOn } from './sketch.js';

const OPAQUE = /^(canvas|video|audio)$/;
const MOST_TEXTS = 1000;

export const latest: { scan?: Scan; popup?: Popup; controls: Found[] } = { controls: [] };

const sent = new Map<Bulk, string>();

export function describeView(scan: Scan, withPaint: boolean): Observation['view'] {
  const popup = (latest.popup = openPopup(scan));
  addListeners(scan);
  latest.scan = scan;
  latest.controls = findControls(scan.elements, popup);
  const pageWide = pageWideListeners(document);
  const root = document.scrollingElement;
  const canvases = scan.elements.filter(({ element, faint }) => element.localName === 'canvas' && !faint);
  const drawnTexts = canvases.flatMap(({ element }) =>
    marksOn(element).flatMap(({ text }) => (text ? { text, element } : [])),
  );
  return {
    url: location.href,
    texts: ifNew(
      'texts',
      scan.texts.slice(0, MOST_TEXTS).map(({ text }) => text.slice(0, LONGEST_TEXT)),
    ),
    values: ifNew(
      'values',
      scan.elements
        .filter(({ value }) => value)
        .slice(0, MOST_TEXTS)
        .map(describeValue),
    ),
    controls: ifNew(
      'controls',
      latest.controls.map(({ control }) => control),
    ),
    kinds: ifNew('kinds', listKinds(scan)),
    lists: outlineLists(scan.texts.slice(0, MOST_TEXTS), latest.controls),
    ...(withPaint && { paint: paintOfPage(scan), markup: hash(roots().map(markupOf).join()) }),
    drawing: drawingHash(),
    look: scan.look,
    hasPopup: popup !== undefined,
    shown: showsSomething(scan),
    hasOpaqueParts: scan.elements.some(({ element }) => OPAQUE.test(element.localName)),
    takesFiles: document.querySelector('input[type=file]') !== null,
    marks: Object.fromEntries(
      latest.controls.flatMap(({ seen }, index) => (canvases.includes(seen) ? [[index, marksOn(seen.element)]] : [])),
    ),
    brokenTexts: findBrokenTexts([...scan.texts, ...fieldTexts(scan), ...drawnTexts]),
    overflow: measureOverflow(scan),
    failedFonts: findFailedFonts(),
    listensForKeys: hears(pageWide, KEYS),
    listensForScroll: noticesScrolling() && !!root && root.scrollHeight - root.scrollTop > viewport.innerHeight + 1,
    listensForResize: hears(pageWide, ['resize']),
    timers: timerSignature() ^ (hasUnfinishedAnimations() ? hash('animations') : 0),
  };
}

function markupOf(root: Document | ShadowRoot): string {
  return 'host' in root ? root.innerHTML : root.documentElement.outerHTML;
}

function describeValue(seen: Seen): string {
  return `${labelOf(seen)}=${seen.value.slice(0, LONGEST_TEXT)}`;
}

function ifNew<Value>(part: Bulk, value: Value): Value | undefined {
  const text = real.stringify(value);
  return sent.get(part) === text ? undefined : (sent.set(part, text), value);
}

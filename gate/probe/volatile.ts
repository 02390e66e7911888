// Takes out of the page what must not be in a snapshot. To paint over it would not do: its size moves all that follows.
import { childrenOf } from '../../page/tree.js';
import type { Box, Omissions, Part, Still } from '../record/still.js';
import { hash } from '../record/text.js';
import type { ElementRef } from '../record/view.js';
import { refer, stableIdOf } from './naming.js';
import { viewport } from './patch.js';
import { roots } from './roots.js';
import { scanPage, type Seen } from './scan.js';

const PLACEHOLDER = '···';
/** It keeps its cell in a grid, with no size. */
const COLLAPSED = ['all: initial', 'display: inline-block', 'contain: strict', 'opacity: 0', ''].join(' !important;');
const TYPED = /^(input|textarea)$/;

let elementsByPath = new Map<number, Element>();

export function leaveOut({ volatile, masks, ignored }: Omissions): Still {
  const listed = listParts();
  elementsByPath = new Map([...listed].map(([{ element }, { path }]) => [path, element]));
  const varies = new Set(volatile);
  for (const [{ element }, { path, group }] of listed) {
    const { style } = element as HTMLElement;
    if (varies.has(`text ${path}`)) replaceText(element);
    if (varies.has(`style ${path}`)) element.removeAttribute('style');
    if (varies.has(`size ${path}`)) style.cssText = COLLAPSED;
    if (varies.has(`presence ${group}`)) style.setProperty('display', 'none', 'important');
  }
  for (const { style } of matching(masks)) style.cssText = COLLAPSED;

  // What is gone keeps the box that it had.
  for (const [seen, part] of listed) if (seen.element.getClientRects().length > 0) Object.assign(part, boxesOf(seen));
  const height = (document.scrollingElement ?? document.documentElement).scrollHeight;
  return {
    parts: [...listed.values()],
    ignored: matching(ignored).map(boxOf),
    height: Math.max(height, viewport.innerHeight),
    paneOverflow: height > viewport.innerHeight + 1 ? 0 : overflowOfPane([...listed.keys()]),
  };
}

export function referToPart(path: number): ElementRef | undefined {
  const element = elementsByPath.get(path);
  return element && !/^(html|body)$/.test(element.localName) ? refer(element) : undefined;
}

function listParts(): Map<Seen, Part> {
  const listed = new Map<Seen, Part>();
  const counts = new Map<number, number>();
  for (const seen of scanPage().elements) {
    const { element, text, value } = seen;
    const parent = seen.parent && listed.get(seen.parent);
    if (parent) parent.isLeaf = false;
    // A name with a digit in it may have been made up for this visit.
    const names = [stableIdOf(element), element.classList[0] ?? ''].filter((name) => !/\d/.test(name));
    const group = hash(`${element.localName} ${names.join('')}`, parent?.path);
    const place = counts.get(group) ?? 0;
    counts.set(group, place + 1);
    const { naturalWidth, naturalHeight } = element as Partial<HTMLImageElement>;
    listed.set(seen, {
      path: hash(String(place), group),
      parent: parent?.path,
      group,
      text: TYPED.test(element.localName) ? value : text,
      style: element.getAttribute('style')?.slice(0, 500) ?? '',
      size: [naturalWidth, naturalHeight].join(),
      isLeaf: true,
      ...boxesOf(seen),
    });
  }
  return listed;
}

function replaceText(element: Element): void {
  if (TYPED.test(element.localName)) return void ((element as HTMLInputElement).value = '');
  for (const child of childrenOf(element))
    if (child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim()) child.nodeValue = PLACEHOLDER;
}

function matching(selectors: string[]): HTMLElement[] {
  return selectors.flatMap((one) => roots().flatMap((root) => [...root.querySelectorAll<HTMLElement>(one)]));
}

function boxesOf(seen: Seen): Pick<Part, 'box' | 'block'> {
  let block = seen;
  while (block.parent && getComputedStyle(block.element).display === 'inline') block = block.parent;
  return { box: boxOf(seen.element), block: boxOf(block.element) };
}

function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  const frame = element.ownerDocument.defaultView?.frameElement;
  const [left, top] = frame ? boxOf(frame) : [viewport.scrollX, viewport.scrollY];
  return [Math.floor(x + left), Math.floor(y + top), Math.ceil(width) + 1, Math.ceil(height) + 1];
}

function overflowOfPane(elements: Seen[]): number {
  const isPane = (element: Element): boolean =>
    element.clientHeight >= viewport.innerHeight / 2 && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const panes = elements.map(({ element }) => element).filter(isPane);
  return Math.max(0, ...panes.map(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight));
}

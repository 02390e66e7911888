// Where each widget lies, in points. Touches are resolved on this layout, and never on the page source.
import { text, type Popup, type Screen, type Widget } from './app.js';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Part {
  /** The same for as long as the widget is the same element. */
  key: string;
  widget: Widget;
  box: Box;
  children: Part[];
}

export const SCREEN: Box = { x: 0, y: 0, width: 390, height: 844 };
export const BAR: Box = { x: 0, y: 44, width: 390, height: 56 };
export const BAR_BUTTON: Box = { x: 8, y: 50, width: 70, height: 44 };
export const TITLE: Box = { x: 120, y: 60, width: 150, height: 24 };
export const KEYBOARD: Box = { x: 0, y: 540, width: 390, height: 304 };
const FOOTER: Box = { x: 16, y: 770, width: 358, height: 44 };
const ROW = 44;
const GAP = 12;

export const middleOf = ({ x, y, width, height }: Box) => ({ x: x + width / 2, y: y + height / 2 });
export const flatten = (parts: Part[]): Part[] => parts.flatMap((part) => [part, ...flatten(part.children)]);

export function contains(box: Box, { x, y }: { x: number; y: number }): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function clip(box: Box, to: Box): Box | undefined {
  const [x, y] = [Math.max(box.x, to.x), Math.max(box.y, to.y)];
  const width = Math.min(box.x + box.width, to.x + to.width) - x;
  const height = Math.min(box.y + box.height, to.y + to.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function layOutScreen({ content, footer, barButton }: Screen, key: string, scrolled: number) {
  const top = BAR.y + BAR.height;
  const viewport = { ...SCREEN, y: top, height: (footer ? FOOTER.y - GAP : SCREEN.height) - top };
  const { parts, height } = stack(content, key, { x: 16, y: top + GAP - scrolled, width: 358 });
  return {
    viewport,
    content: parts,
    mostScroll: Math.max(0, height + GAP - viewport.height),
    footer: footer ? place(footer, `${key}/footer`, FOOTER) : [],
    barButton: barButton ? place(barButton, `${key}/bar`, BAR_BUTTON) : [],
  };
}

export function layOutPopup({ content, kind }: Popup, key: string) {
  const buttons = content.filter((widget) => widget.kind === 'button');
  const isPair = kind !== 'menu' && buttons.length === 2;
  const rest = content.filter((widget) => !buttons.includes(widget));
  const widgets: Widget[] = isPair ? [...rest, { kind: 'line', text: '', parts: buttons }] : content;
  const { parts, height } = stack(widgets, key, { x: 70, y: 320, width: 250 });
  return {
    panel: { x: 60, y: 308, width: 270, height: height + GAP },
    parts: parts.flatMap((part) => (part.widget.kind === 'line' ? part.children : part)),
  };
}

function stack(widgets: Widget[], key: string, start: Omit<Box, 'height'>): { parts: Part[]; height: number } {
  let y = start.y;
  const parts = widgets.flatMap((widget, index) => {
    const placed = place(widget, `${key}/${index}`, { ...start, y, height: ROW });
    y = Math.max(...placed.map(({ box }) => box.y + box.height)) + GAP;
    return placed;
  });
  return { parts, height: y - start.y };
}

function place(widget: Widget, position: string, box: Box): Part[] {
  const key = `${position}:${widget.text}`;
  const part = (own: Box, children: Part[] = []): Part => ({ key, widget, box: own, children });
  const label = (own: Box): Part => ({ key: `${key}/label`, widget: text(widget.text), box: own, children: [] });
  if (widget.kind === 'list') {
    const { parts, height } = stack(widget.parts!, key, box);
    return [part({ ...box, height: height - GAP }, parts)];
  }
  if (widget.kind === 'line') {
    const width = Math.floor(box.width / widget.parts!.length);
    const cell = (index: number) => ({ ...box, x: box.x + index * width, width });
    const cells = widget.parts!.flatMap((one, index) => place(one, `${key}/${index}`, cell(index)));
    return [part(box, cells)];
  }
  if (widget.kind === 'toggle')
    return [label({ ...box, width: box.width - 70 }), part({ ...box, x: box.x + box.width - 52, width: 52 })];
  if (widget.labelled || widget.kind === 'picker')
    return [label({ ...box, height: 20 }), part({ ...box, y: box.y + 24 })];
  return [part(box)];
}

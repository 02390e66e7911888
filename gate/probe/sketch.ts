// What a canvas last drew, and where: its words, which may be buttons, and its small shapes, which may be targets.
import type { Mark, Spot } from '../record/view.js';
import { currentTurn } from './clock.js';
import type { Realm } from './patch.js';

const MOST = { words: 24, shapes: 40 };

interface Stroke {
  x: number;
  y: number;
  text?: string;
}

export type Pen = CanvasRenderingContext2D;
type Sketch = { turn: number; words: Stroke[]; shapes: Stroke[] };

const sketches = new WeakMap<Element, Sketch>();

const ofCircle = ([x = 0, y = 0, radius = 0]: number[]): number[] => [x, y, radius * 2, radius * 2];
const ofBox = ([x = 0, y = 0, width = 0, height = 0]: number[]): number[] => [
  x + width / 2,
  y + height / 2,
  width,
  height,
];
/** Each gives the centre and the size. */
const SHAPES: Record<string, (args: number[]) => number[]> = {
  arc: ofCircle,
  ellipse: ofCircle,
  rect: ofBox,
  roundRect: ofBox,
  fillRect: ofBox,
  drawImage: (args) => ofBox(args.slice(-4)),
};

export function marksOn(canvas: Element): Mark[] {
  const { words = [], shapes = [] } = sketches.get(canvas) ?? {};
  const { width, height } = canvas as HTMLCanvasElement;
  return [...words, ...shapes].flatMap(({ x, y, text }) => {
    const at: Spot = [Number((x / width).toFixed(3)), Number((y / height).toFixed(3))];
    return at.every((share) => share > 0 && share < 1) ? { at, text } : [];
  });
}

export function trackSketches(realm: Realm): void {
  const owner = realm.CanvasRenderingContext2D.prototype as unknown as Record<string, (...args: unknown[]) => void>;
  // Plain functions, as a proxy would be too slow for these.
  const before = (method: string, listener: (pen: Pen, args: unknown[]) => void): void => {
    const draw = owner[method];
    owner[method] = function (this: Pen, ...args) {
      listener(this, args);
      draw?.apply(this, args);
    };
  };
  before('fillText', noteWords);
  before('clearRect', (pen) => sketchOf(pen));
  for (const [method, measure] of Object.entries(SHAPES)) {
    before(method, (pen, args) => {
      const { shapes } = sketchOf(pen);
      if (shapes.length >= MOST.shapes) return;
      const [x = 0, y = 0, width = 0, height = 0] = measure(args as number[]);
      if (width >= 10 && height >= 10 && width < pen.canvas.width / 2) shapes.push(placed(pen, x, y));
    });
  }
}

function noteWords(pen: Pen, [text, x, y]: unknown[]): void {
  const { words } = sketchOf(pen);
  if (words.length >= MOST.words || pen.globalAlpha === 0) return;
  // Just inside the text, whichever end it is placed by.
  const across = pen.textAlign === 'center' ? 0 : /right|end/.test(pen.textAlign) ? -6 : 6;
  const down = pen.textBaseline === 'middle' ? 0 : pen.textBaseline === 'top' ? 5 : -5;
  words.push({ ...placed(pen, Number(x) + across, Number(y) + down), text: String(text).slice(0, 120) });
}

/** What is drawn in another timer or for another action is a new picture. */
function sketchOf({ canvas }: Pen): Sketch {
  let sketch = sketches.get(canvas);
  if (sketch?.turn !== currentTurn()) sketches.set(canvas, (sketch = { turn: currentTurn(), words: [], shapes: [] }));
  return sketch;
}

function placed(pen: Pen, x: number, y: number): Stroke {
  const { a, b, c, d, e, f } = pen.getTransform();
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

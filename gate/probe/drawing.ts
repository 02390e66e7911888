// Nobody looks at the screen during the search, and drawing it without a GPU would take most of the time.
// So what an animation shows is known by a hash of the calls that drew it. Only what an action draws is read in pixels.
import { UNDRAWN } from '../../page/visibility.js';
import { hash } from '../record/text.js';
import { countDraw, hasOtherTimerFired, isInFrame } from './clock.js';
import { afterSet, around, prototypeOf, type Realm } from './patch.js';
import { trackSketches, type Pen } from './sketch.js';

/** Calls that only put pixels, and throw nothing that a page could care about. */
const PIXELS_ONLY = /^((fill|stroke|clear)Rect|(fill|stroke)(Text)?|draw(Arrays|Elements)(Instanced)?)$/;
const ONLY_ASKS = /^(get|is|measure|constructor)/;
const FLAT = ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D', 'CanvasGradient', 'Path2D'];
const GPU = ['WebGLRenderingContext', 'WebGL2RenderingContext'];
const MOST_SAMPLES = 512;
/** A larger canvas takes too long to read. */
const MOST_PIXELS = 1_200_000;

/** What actions have drawn on one canvas. */
interface Picture {
  canvas: HTMLCanvasElement;
  /** Hashes of its pixels as they were last read, and of the calls that `drawn` does not hold yet. */
  pixels: number;
  calls: number;
  /** Its factor in `drawn`, so that two pictures cannot change places unseen. */
  weight: number;
  /** A timer has drawn on it since, which may have left its pixels out. */
  isAnimated: boolean;
}

const drawnByGpu = new WeakSet<object>();
const ownPens = new WeakSet<object>();
const pictures = new WeakMap<object, Picture>();
const unread = new Set<Picture>();
const redrawn = new Set<Picture>();
let pictureCount = 0;
let curtain: CSSStyleSheet | undefined;
let readsPixels = false;
let drawn = 0;
let hashesEveryFrame = false;

/** A transparent document is laid out and hit as ever, but never rastered. Returns whether it was dimmed. */
export function dim(on: boolean): boolean {
  if (on === (curtain !== undefined)) return on;
  const others = document.adoptedStyleSheets.filter((sheet) => sheet !== curtain);
  curtain = on ? new CSSStyleSheet() : undefined;
  curtain?.replaceSync(`:root { opacity: 0 !important; transition: none !important; ${UNDRAWN}: 1 }`);
  document.adoptedStyleSheets = curtain ? [...others, curtain] : others;
  return !on;
}

/** What the probe draws for itself is no part of the page's picture. */
export function ownPen(width: number, height: number): OffscreenCanvasRenderingContext2D | null {
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (pen) ownPens.add(pen);
  return pen;
}

export function isGpuCanvas(canvas: HTMLCanvasElement): boolean {
  return drawnByGpu.has(canvas);
}

export function drawingHash(): number {
  for (const picture of unread) {
    const pixels = picture.isAnimated ? undefined : pixelsOf(picture.canvas);
    if (pixels === undefined) addCalls(picture);
    else drawn = (drawn + Math.imul(pixels - picture.pixels, picture.weight)) | 0;
    Object.assign(picture, { pixels: pixels ?? picture.pixels, isAnimated: false });
  }
  unread.clear();
  return drawn;
}

/** How many canvases actions have drawn on since this was last called. */
export function takeRedraws(): number {
  const { size } = redrawn;
  redrawn.clear();
  return size;
}

/** What an animation draws by itself matters only when two runs are compared. */
export function hashEveryFrame(on: boolean): void {
  hashesEveryFrame = on;
}

export function trackDrawing(realm: Realm): void {
  const waiting = new Set([FLAT, GPU]);
  const prepare = (kind: unknown): void => {
    const classes = kind === '2d' ? FLAT : GPU;
    if (!waiting.delete(classes)) return;
    for (const name of classes) watchCalls(prototypeOf(realm, name) ?? {});
    if (kind === '2d') prepareFlat(realm);
  };
  const canvases = realm.HTMLCanvasElement.prototype;
  around(canvases, 'transferControlToOffscreen', (proceed, _, canvas) => (drawnByGpu.add(canvas), proceed()));
  for (const owner of [canvases, realm.OffscreenCanvas.prototype]) {
    around<object>(owner, 'getContext', (proceed, [kind], canvas) => {
      if (kind !== '2d') drawnByGpu.add(canvas);
      prepare(kind);
      return proceed();
    });
  }
  afterSet(canvases, 'width', (canvas, width) => noteCall(canvas, 0, [width]));
}

function prepareFlat(realm: Realm): void {
  const pens = realm.CanvasRenderingContext2D.prototype;
  around(pens, 'getImageData', (proceed) => ((readsPixels = true), proceed()));
  // A blurred shadow is the dearest thing that a canvas can draw.
  afterSet(pens, 'shadowBlur', (pen, blur) => {
    if (curtain && !readsPixels && blur && !isActionsOwn()) pen.shadowBlur = 0;
  });
  trackSketches(realm);
}

function watchCalls(owner: object): void {
  for (const [name, { value, set }] of Object.entries<{ value?: unknown; set?: unknown }>(
    Object.getOwnPropertyDescriptors(owner),
  )) {
    const id = hash(name);
    if (set) afterSet(owner as Pen, name, (pen, given) => ownPens.has(pen) || noteCall(pen, id, [given]));
    if (typeof value !== 'function' || ONLY_ASKS.test(name)) continue;
    const isPixelsOnly = PIXELS_ONLY.test(name);
    // A plain function, as a proxy would be too slow for these.
    Reflect.set(owner, name, function (this: Pen, ...args: unknown[]): unknown {
      if (ownPens.has(this)) return Reflect.apply(value, this, args) as unknown;
      noteCall(this, id, args);
      if (isPixelsOnly) countDraw();
      return isPixelsOnly && curtain && !readsPixels && isInFrame()
        ? undefined
        : (Reflect.apply(value, this, args) as unknown);
    });
  }
}

function isActionsOwn(): boolean {
  return !isInFrame() && !hasOtherTimerFired();
}

function noteCall(drawable: object, id: number, args: unknown[]): void {
  const picture = pictureOf(drawable);
  if (picture && isActionsOwn()) {
    picture.calls = withCall(picture.calls, id, args);
    unread.add(picture);
    redrawn.add(picture);
    return;
  }
  if (picture) picture.isAnimated = true;
  if (!hashesEveryFrame && hasOtherTimerFired()) return;
  // An action may have set the pen with which the animation goes on.
  if (picture?.calls) addCalls(picture);
  drawn = withCall(drawn, id, args);
}

function addCalls(picture: Picture): void {
  drawn = withCall(drawn, picture.calls, []);
  picture.calls = 0;
}

function withCall(before: number, id: number, args: unknown[]): number {
  let sum = (Math.imul(before, 31) + id + 1) | 0;
  for (const arg of args) sum = (Math.imul(sum, 31) + digest(arg)) | 0;
  return sum;
}

/** A pen has that of its canvas. A gradient or a path has none. */
function pictureOf(drawable: object): Picture | undefined {
  let picture = pictures.get(drawable);
  if (picture || !('canvas' in drawable || 'getContext' in drawable)) return picture;
  const { canvas = drawable as HTMLCanvasElement } = drawable as Partial<Pen>;
  picture = pictures.get(canvas) ?? { canvas, pixels: 0, calls: 0, weight: 2 * pictureCount++ + 1, isAnimated: false };
  pictures.set(drawable, picture).set(canvas, picture);
  return picture;
}

/** Undefined if they cannot be read. */
function pixelsOf(canvas: HTMLCanvasElement): number | undefined {
  const { width, height } = canvas;
  if (isGpuCanvas(canvas) || width * height > MOST_PIXELS) return undefined;
  try {
    const pen = ownPen(width, height);
    pen?.drawImage(canvas, 0, 0);
    let sum = width;
    for (const pixel of new Int32Array(pen?.getImageData(0, 0, width, height).data.buffer ?? []))
      sum = Math.imul(sum ^ pixel ^ (sum >>> 15), 0x01000193);
    return sum;
  } catch {
    // It has no size, or holds a picture from another origin.
    return undefined;
  }
}

function digest(value: unknown): number {
  if (typeof value === 'number') return (value * 1024) | 0;
  if (typeof value !== 'object' || value === null) return hash(String(value));
  const { data, src } = value as { data?: unknown; src?: string };
  const numbers = (data ?? value) as ArrayLike<unknown>;
  let sum = src ? hash(src.slice(-200)) : 0;
  const stride = Math.ceil(numbers.length / MOST_SAMPLES) | 1;
  for (let at = 0; at < numbers.length; at += stride) sum = (Math.imul(sum, 31) + Number(numbers[at]) * 1024) | 0;
  return sum;
}

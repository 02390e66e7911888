// Nobody looks at the screen during the search, and drawing it without a GPU would take most of the time.
// So what a canvas shows is known by a hash of the calls that drew it.
import { UNDRAWN } from '../../page/visibility.js';
import { hash } from '../record/text.js';
import { countDraw, hasOtherTimerFired, isInFrame } from './clock.js';
import { afterSet, around, prototypeOf, type Realm } from './patch.js';
import { trackSketches } from './sketch.js';

/** Calls that only put pixels, and throw nothing that a page could care about. */
const PIXELS_ONLY = /^((fill|stroke|clear)Rect|(fill|stroke)(Text)?|draw(Arrays|Elements)(Instanced)?)$/;
const ONLY_ASKS = /^(get|is|measure|constructor)/;
const FLAT = ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D', 'CanvasGradient', 'Path2D'];
const GPU = ['WebGLRenderingContext', 'WebGL2RenderingContext'];
const MOST_SAMPLES = 512;

const drawnByGpu = new WeakSet<object>();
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

export function isGpuCanvas(canvas: HTMLCanvasElement): boolean {
  return drawnByGpu.has(canvas);
}

export function drawingHash(): number {
  return drawn;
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
  afterSet(canvases, 'width', (_, width) => noteCall(0, [width]));
}

function prepareFlat(realm: Realm): void {
  const pens = realm.CanvasRenderingContext2D.prototype;
  around(pens, 'getImageData', (proceed) => ((readsPixels = true), proceed()));
  // A blurred shadow is the dearest thing that a canvas can draw.
  afterSet(pens, 'shadowBlur', (pen, blur) => {
    if (curtain && !readsPixels && blur) pen.shadowBlur = 0;
  });
  trackSketches(realm);
}

function watchCalls(owner: object): void {
  for (const [name, { value, set }] of Object.entries<{ value?: unknown; set?: unknown }>(
    Object.getOwnPropertyDescriptors(owner),
  )) {
    const id = hash(name);
    if (set) afterSet(owner, name, (_, given) => noteCall(id, [given]));
    if (typeof value !== 'function' || ONLY_ASKS.test(name)) continue;
    const isPixelsOnly = PIXELS_ONLY.test(name);
    // A plain function, as a proxy would be too slow for these.
    Reflect.set(owner, name, function (this: unknown, ...args: unknown[]): unknown {
      noteCall(id, args);
      if (isPixelsOnly) countDraw();
      return isPixelsOnly && curtain && !readsPixels && isInFrame()
        ? undefined
        : (Reflect.apply(value, this, args) as unknown);
    });
  }
}

function noteCall(id: number, args: unknown[]): void {
  if (!hashesEveryFrame && hasOtherTimerFired()) return;
  drawn = (Math.imul(drawn, 31) + id + 1) | 0;
  for (const arg of args) drawn = (Math.imul(drawn, 31) + digest(arg)) | 0;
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

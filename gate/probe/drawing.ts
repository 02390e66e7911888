// Nobody looks at the screen during the search, and drawing it without a GPU would take most of the time.
// So what a canvas shows is known by a hash of the calls that drew it.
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
/** What these put down is only sampled, so it is never taken for the same again. */
const COPIES_PIXELS = /^(drawImage|putImageData)$/;
/** What a pen keeps from one picture to the next. */
const PEN_STATE = [
  'fillStyle', 'strokeStyle', 'lineWidth', 'lineCap', 'lineJoin', 'font', 'textAlign', 'textBaseline', 'globalAlpha',
  'globalCompositeOperation', 'filter', 'shadowColor', 'shadowBlur',
] as const; // prettier-ignore
const MOST_SAMPLES = 512;

const drawnByGpu = new WeakSet<object>();
const ownPens = new WeakSet<object>();
let curtain: CSSStyleSheet | undefined;
let readsPixels = false;
let drawn = 0;
let hashesEveryFrame = false;
/** The hash as it stood before a canvas was wiped, for as long as nothing else has been drawn on. */
let wiped: { canvas: unknown; drawn: number } | undefined;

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
  afterSet(canvases, 'width', (canvas) => noteWipe(canvas));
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
    if (set)
      afterSet(owner as Pen, name, (pen, given) => ownPens.has(pen) || noteCall(id, [given], wiped && pen.canvas));
    if (typeof value !== 'function' || ONLY_ASKS.test(name)) continue;
    const [isPixelsOnly, copiesPixels] = [PIXELS_ONLY.test(name), COPIES_PIXELS.test(name)];
    const mayWipe = name === 'clearRect' || name === 'fillRect';
    // A plain function, as a proxy would be too slow for these.
    Reflect.set(owner, name, function (this: Pen, ...args: unknown[]): unknown {
      if (ownPens.has(this)) return Reflect.apply(value, this, args) as unknown;
      if (mayWipe && !isInFrame() && wipes(this, name, args as number[])) noteWipe(this.canvas, stateOf(this));
      noteCall(id, args, wiped && !copiesPixels && this.canvas);
      if (isPixelsOnly) countDraw();
      return isPixelsOnly && curtain && !readsPixels && isInFrame()
        ? undefined
        : (Reflect.apply(value, this, args) as unknown);
    });
  }
}

function wipes(pen: Pen, call: string, [x = 0, y = 0, width = 0, height = 0]: number[]): boolean {
  const { a, b, c, d, e, f } = pen.getTransform();
  const isWhole =
    Math.max(a * x + e, d * y + f, Math.abs(b), Math.abs(c)) <= 0 &&
    a * (x + width) + e >= pen.canvas.width - 1 &&
    d * (y + height) + f >= pen.canvas.height - 1;
  // The browser writes a colour in this way only if it is opaque.
  const isOpaque = typeof pen.fillStyle === 'string' && pen.fillStyle.startsWith('#') && pen.globalAlpha === 1;
  return isWhole && (call === 'clearRect' || (isOpaque && pen.globalCompositeOperation === 'source-over'));
}

function stateOf(pen: Pen): unknown[] {
  return [...PEN_STATE.map((name) => pen[name]), pen.getLineDash(), pen.getTransform().toString()];
}

/** What was drawn since the last wipe is gone, so the same picture drawn anew has the same hash. */
function noteWipe(canvas: HTMLCanvasElement, state: unknown[] = []): void {
  if (wiped?.canvas === canvas && !isInFrame() && isHashed()) ({ drawn } = wiped);
  else wiped = { canvas, drawn };
  noteCall(0, [canvas.width, canvas.height, ...state], canvas);
}

function isHashed(): boolean {
  return hashesEveryFrame || !hasOtherTimerFired();
}

function noteCall(id: number, args: unknown[], canvas: unknown): void {
  if (wiped && (canvas !== wiped.canvas || isInFrame() || !isHashed())) wiped = undefined;
  if (!isHashed()) return;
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

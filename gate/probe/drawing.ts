// Nobody looks at the screen during the search, and drawing it without a GPU would take most of the time.
import { countDraw, isInFrame } from './clock.js';
import { afterSet, around, prototypeOf, type Realm } from './patch.js';

/** Calls that only put pixels, and throw nothing that a page could care about. */
const PIXELS_ONLY: Record<string, string[]> = {
  CanvasRenderingContext2D: ['fill', 'stroke', 'fillRect', 'strokeRect', 'clearRect', 'fillText', 'strokeText'],
  WebGLRenderingContext: ['drawArrays', 'drawElements'],
  WebGL2RenderingContext: ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'],
};

const drawnByGpu = new WeakSet<object>();
let curtain: CSSStyleSheet | undefined;
let readsPixels = false;

/** A transparent document is laid out and hit as ever, but never rastered. */
export function dim(on: boolean): void {
  if (on === (curtain !== undefined)) return;
  const others = document.adoptedStyleSheets.filter((sheet) => sheet !== curtain);
  curtain = on ? new CSSStyleSheet() : undefined;
  curtain?.replaceSync(':root { opacity: 0 !important; transition: none !important }');
  document.adoptedStyleSheets = curtain ? [...others, curtain] : others;
}

/** An element's own opacity, the curtain aside. */
export function ownOpacity(element: Element, style = getComputedStyle(element)): number {
  return curtain && element === document.documentElement ? 1 : Number(style.opacity);
}

export function isGpuCanvas(canvas: HTMLCanvasElement): boolean {
  return drawnByGpu.has(canvas);
}

export function trackDrawing(realm: Realm): void {
  const canvases = realm.HTMLCanvasElement.prototype;
  around(canvases, 'transferControlToOffscreen', (proceed, _, canvas) => (drawnByGpu.add(canvas), proceed()));
  around(canvases, 'getContext', (proceed, [kind], canvas) => {
    if (kind !== '2d') drawnByGpu.add(canvas);
    return proceed();
  });
  around(realm.CanvasRenderingContext2D.prototype, 'getImageData', (proceed) => ((readsPixels = true), proceed()));

  // A blurred shadow is the dearest thing that a canvas can draw.
  afterSet(realm.CanvasRenderingContext2D.prototype, 'shadowBlur', (pen, blur) => {
    if (curtain && !readsPixels && blur) pen.shadowBlur = 0;
  });

  for (const [className, methods] of Object.entries(PIXELS_ONLY)) {
    const owner = (prototypeOf(realm, className) ?? {}) as Record<string, (...args: unknown[]) => void>;
    for (const method of methods) {
      const draw = owner[method];
      // A plain function, as a proxy would be too slow for these.
      owner[method] = function (this: unknown, ...args) {
        countDraw();
        if (!curtain || readsPixels || !isInFrame()) draw?.apply(this, args);
      };
    }
  }
}

// The screen part by part, so that two runs can tell where they differ, and not only that they do.
import { hash } from '../record/text.js';
import { SELECTION, type Parts } from '../record/trail.js';
import { drawingHash, isGpuCanvas, ownPen } from './drawing.js';
import { paintOf, refreshPaint } from './paint.js';
import type { Seen } from './scan.js';
import { latest } from './view.js';

const MOST_PARTS = 3000;
/** A canvas is scaled to this many pixels a side, and cut into so many tiles a side. */
const [SIDE, TILES] = [256, 8];

export function surveyParts(): Parts {
  const parts: Parts = String(document.getSelection()).trim() ? { [SELECTION]: 1 } : {};
  refreshPaint();
  // A style sheet may follow a tick by itself, through `:checked`. So all is read anew.
  const known = new Map<number, number>();
  for (const seen of latest.scan?.elements.slice(0, MOST_PARTS) ?? []) {
    if (seen.faint || !seen.element.isConnected) continue;
    const place = placeOf(seen);
    // But the root's own style changes as the page is dimmed.
    parts[place] = seen.shape ^ seen.content ^ paintOf(seen, seen.parent && known);
    if (seen.element.localName !== 'canvas') continue;
    for (const [tile, pixels] of tilesOf(seen.element as HTMLCanvasElement).entries())
      parts[`${place}#${tile}`] = pixels;
  }
  return parts;
}

/** A colon stands where the tree goes into a shadow root or a frame. */
function placeOf({ element, parent }: Seen): string {
  const frame = element.ownerDocument.defaultView?.frameElement;
  if (!parent) return frame ? `:${hash(frame.outerHTML)}` : '';
  const index = [...(element.parentNode?.children ?? [])].indexOf(element);
  return `${placeOf(parent)}${element.parentElement === parent.element ? '/' : ':'}${index}`;
}

function tilesOf(canvas: HTMLCanvasElement): number[] {
  // Its pixels are gone once they are shown.
  if (isGpuCanvas(canvas)) return [drawingHash()];
  const tiles = Array<number>(TILES * TILES).fill(0);
  const pen = ownPen(SIDE, SIDE);
  try {
    pen?.drawImage(canvas, 0, 0, SIDE, SIDE);
    const bytes = pen?.getImageData(0, 0, SIDE, SIDE).data ?? [];
    const band = (pixel: number): number => Math.floor((pixel * TILES) / SIDE);
    for (let at = 0; at < bytes.length; at++) {
      const tile = band(Math.floor(at / 4 / SIDE)) * TILES + band((at >> 2) % SIDE);
      tiles[tile] = (Math.imul(tiles[tile] ?? 0, 31) + (bytes[at] ?? 0)) | 0;
    }
  } catch {
    // It has no size, or holds a picture from another origin.
  }
  return tiles;
}

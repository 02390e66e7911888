import type { Tab } from './tab.js';

/** In pixels from the top left of the document. */
export interface Clip {
  x: number;
  y: number;
  width: number;
  height: number;
  scale: number;
}

/** A PNG of the screen, or of a part of it. */
export async function screenshotOf({ cdp }: Tab, clip?: Clip): Promise<Buffer> {
  const capture = () => cdp.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true, clip });
  // The browser refuses while the first frame at a new size is on its way.
  const { data } = await capture().catch(capture);
  return Buffer.from(data, 'base64');
}

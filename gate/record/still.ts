// What the probe and the camera say to each other about a page that is about to be photographed.

/** A picture ends this far down the page. */
export const TALLEST_PICTURE = 8000;

/** In pixels, from the top left corner of the page. */
export type Box = [x: number, y: number, width: number, height: number];

/** A visible element, as it was before anything was left out. */
export interface Part {
  /** A hash of its place in the tree, which is the same from visit to visit. */
  path: number;
  parent?: number;
  /** The same for it and its siblings of the same tag, id and class. */
  group: number;
  /** Its own text, or what it holds. */
  text: string;
  style: string;
  /** Of the picture that it shows. */
  size: string;
  isLeaf: boolean;
  box: Box;
  /** The box of the block that it flows in. */
  block: Box;
}

/** What about an element differs from visit to visit. With `presence` it is named by its group, else by its path. */
export type Volatile = `${'text' | 'style' | 'size' | 'presence'} ${number}`;

export interface Omissions {
  volatile: Volatile[];
  /** Selectors of what is taken out of the picture. */
  masks: string[];
  /** Selectors of what is only measured. */
  ignored: string[];
}

export interface Still {
  parts: Part[];
  ignored: Box[];
  height: number;
  /** How much the main pane has below its fold, on a page that does not scroll itself. */
  paneOverflow: number;
}

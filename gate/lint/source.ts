import type { Finding } from '../findings.js';
import type { Place } from './fault.js';

/** Something that a file asks the browser for. */
export interface Reference extends Place {
  url: string;
  /** An `optional` one, such as a link or an icon, can be missing without breaking the page. */
  kind: 'script' | 'module' | 'style' | 'asset' | 'page' | 'optional';
  /** What `url` is relative to, when that is not the file itself. */
  base?: string;
}

/** What reading one file, or one inline script or style, has shown. */
export interface Reading {
  findings: Finding[];
  references: Reference[];
}

// How a screen looks: what its geometry suggests, and what its pixels say to that.
import type { Display } from './display.js';
import type { ElementRef } from './view.js';

/**
 * - `collision`: two texts are drawn in one place. `crowded`: so are the lines of one text.
 * - `covered`: a box lies over a text or a control. `intrusion`: a text runs onto a control.
 * - `cut`: a box or the screen cuts it off. `spill`: it sticks out of its box.
 * - `faint`: its colour is near that of what is behind it.
 * - `wide`: it makes the page scroll sideways.
 */
export type FlawKind = 'collision' | 'crowded' | 'covered' | 'intrusion' | 'cut' | 'spill' | 'faint' | 'wide';

export interface Part {
  element: ElementRef;
  /** Its first words. Empty for a box or a field. */
  text: string;
}

/** A fault of looks, as far as geometry and styles can tell. */
export interface Flaw {
  kind: FlawKind;
  /** The same at every width, and for things that are built alike. */
  id: string;
  subject: Part;
  /** What it collides with, lies under or does not fit in. Absent where that is the screen. */
  other?: Part;
  /** By how many letters of its own size it is off. For `faint`, its contrast, and for `wide`, the page's width. */
  amount: number;
  /** The share of the subject that is affected, from 0 to 1. */
  share: number;
  /** How many places like it there are. */
  count: number;
  /** The subject's place in the tree, which outlasts a change of its classes. */
  place: string;
  /** Where it lies, counted from `other`. This changes if one of them moves. */
  offset: [x: number, y: number];
  /** It is cut or sticks out at the side, not at the top or the bottom. */
  isSideways?: boolean;
  /** A script worked out its place, as for a sprite, a node of a graph or a label of a chart. */
  isPlotted?: boolean;
  /** What `other` is a part of, if that floats over the page as a menu or a banner would. */
  floater?: { place: string; texts: string[] };
  /** `other` stays on the screen while the subject scrolls. */
  isPinned?: boolean;
  /** `other` is small, and pinned to the lower half of the screen, as a floating button is. */
  isInCorner?: boolean;
  /** How a faint text may be meant: it is `dimmed` with what it belongs to, or a `patch` in the very colour of its background. */
  variant?: 'dimmed' | 'patch';
  /** A picture lies behind it, or one that did not load lies beside it. */
  dependsOnPicture?: boolean;
  /** The first family of its font. */
  font: string;
  /** Of what floats over it, or else of the subject, one of the `kinds` of the view. It changes with their classes. */
  viewKind: number;
  /** The controls that might bring it into view or close what covers it, nearest first, by their index in the last view. */
  nearby: number[];
}

/** What is drawn at the place of a flaw, found by hiding its parts in turn. */
export interface Pixels {
  /** Of the subject against what is behind it. Absent if it draws nothing there, whatever its colour. */
  contrast?: number;
  /** How much it differs from that in red against green, from 0 to 1. The eye reads by that too. */
  hue: number;
  otherContrast?: number;
  /** The share of the subject's ink there that the other hides, or is mixed up with. */
  harmed: number;
}

/** A flaw that the sweep met. */
export interface Sight {
  /** The indexes of the trail and the step whose screen has it. */
  trail: number;
  step: number;
  flaw: Flaw;
  display: Display;
  pixels?: Pixels;
}

export interface Looks {
  sights: Sight[];
  /** How many screens were swept, and how many more there was no budget for. */
  swept: number;
  missed: number;
}

/** How much of a text or a box shows, wherever the flaw has gone. */
export interface Whereabouts {
  /** The share that no scrolling brings into view. */
  lost: number;
  area: number;
  /** From the top left of the page. */
  at: [x: number, y: number];
  contrast: number;
  /** Its letters have a colour. */
  hasInk: boolean;
}

/** What a page's style sheets and scripts ask about the screen. */
export interface Queries {
  /** The layout may change between each of these widths and the next one up. */
  breakpoints: number[];
  /** It may look different in the dark colour scheme. */
  hasSchemes: boolean;
  /** A script asks for the colour scheme, and may do so only once. */
  scriptReadsScheme: boolean;
}

/** What can be asked of a screen. Each question has a field of that name in `Answers`. */
export type Question =
  | { ask: 'queries' }
  | { ask: 'flaws'; display: Display }
  | { ask: 'cutOff'; display: Display }
  | { ask: 'pixels'; display: Display; id: string }
  | { ask: 'whereabouts'; display: Display; place: string };

export interface Answers {
  queries: Queries;
  flaws: Flaw[];
  cutOff: ElementRef[];
  pixels: Pixels;
  whereabouts: Whereabouts;
}

/** Undefined if the page has hung, or the thing is not there. */
export type Answer<Asked extends Question = Question> = Answers[Asked['ask']] | undefined;

/** How the probe restyles the two parts of a flaw for a picture. A `loud` text has a colour that shows on any other. */
export interface Restyling {
  subject?: 'hidden' | 'loud';
  other?: 'hidden';
}

/** Of a text that has lost this share, what is left may have no ink. */
export const LOST = 0.85;

export const LOUD = [255, 0, 255] as const;

// What the driver and the probe say to each other in the course of a step.
import type { Restraint } from '../../page/restraint.js';
import type { Loops } from './trail.js';
import type { ElementRef, Note, Response, Sabotage, Obstruction, View } from './view.js';

/** The start of an action. */
export interface Cue {
  /** Seeds the page's random numbers. */
  dice: number;
  /** Styles are compared too, and what a hover brings up is set aside. */
  isClose: boolean;
  /** Nothing is pressed, so the focus stays where it was. */
  isDry?: boolean;
  answer?: string | false;
  sabotage?: Sabotage;
}

export interface Watch {
  /** Without it, as much time passes as the action needs. */
  wait?: { ms: number; frames: number };
  stretches?: number;
  /** How many frames run in each stretch of that time. */
  frames: number;
  /** Stop drawing the page once it has shown something. */
  dim: boolean;
  /** The view will be compared with that of another run. */
  isCompared: boolean;
}

/** The parts of a view that are left out when they are the same as last time. */
export type Bulk = 'controls' | 'texts' | 'values' | 'kinds';

export interface Observation {
  view: Omit<View, Bulk> & Partial<Pick<View, Bulk>>;
  /** The page's markup changed before any time had passed. */
  changed: boolean;
  response: Response;
  ownLooksOnly?: true;
  stretches: number;
  /** The page drew a random number. */
  usedDice: boolean;
  rolled?: true;
  rewrites?: number;
  outputs?: number;
  /** Text that appeared, even for a moment. */
  texts: string[];
  lateTexts?: string[];
  notes: Note[];
  elapsedMs: number;
  callbacks: number;
  loops: Loops;
}

export interface Aim {
  x: number;
  y: number;
  element: ElementRef;
  obstruction?: Obstruction;
  hearsTouch: boolean;
  hearsMoves: boolean;
  hearsHover: boolean;
  /** On its way there, the mouse leaves something that listens for that. */
  endsHover: boolean;
}

export interface ProbeSetup {
  seed: number;
  /** The page's clock starts here, in ms since 1970. */
  epoch: number;
  /** Addresses that start with this belong to the app. */
  scope: string;
  ignoredSelectors: string[];
  /** Only a running app has one. */
  restraint?: Restraint;
}

export const PROBE_NAME = '__cyclegate';
export const PROBE_BINDING = '__cyclegateNotes';
export const PROBE_URL = 'cyclegate-probe.js';

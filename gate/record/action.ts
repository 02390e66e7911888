import type { Display } from './display.js';
import { isFileInput } from './files.js';
import type { Control, ElementRef, Sabotage, Spot, Target } from './view.js';
import type { Zone } from './zones.js';

export type { Sabotage };

/** A call for a list, and the answer that it gets instead: one of the same shape, with no rows. */
export interface EmptiedList {
  /** As `callOf` gives it. */
  call: string;
  json: string;
}

/** A long number in an address is a time, which only keeps the answer out of caches. */
export const CACHE_BUSTER = /\d{10,}/g;

export function callOf(url: string): string {
  const { pathname, search } = new URL(url);
  return pathname + search.replace(CACHE_BUSTER, '');
}

/** What an experiment changes about an action. */
interface Variation {
  /** Everything but the press itself: the same scrolling, pointing and waiting. */
  dry?: true;
  /** Escape is pressed in its place. */
  escapes?: true;
  /** Through how many stretches of time it is followed, whatever timers it sets. */
  stretches?: number;
  sabotage?: Sabotage;
  /** Its writes are lost on the way, as when the network is down. */
  drops?: true;
  emptied?: EmptiedList;
  /** It repeats the click before it, which a mended page may not allow. */
  again?: true;
  /** A field raises the events of a change, and keeps its value. */
  placebo?: true;
  /** The page reads this as the value of a list, a slider or a radio button, whatever is chosen. */
  misreports?: string;
}

export type Action = Input & Variation;

type Input =
  /** Without a zone, the page is in the machine's own. Without a display, it has that of its trail's screen. */
  | { kind: 'open'; zone?: Zone; display?: Display }
  | { kind: 'reload' }
  /** The browser's Back button. It does nothing where it would leave the document. */
  | { kind: 'back' }
  /** `answer` is for a dialog that it opens: text for a prompt, or false to cancel. `closes` skips it if nothing is open. */
  | { kind: 'click'; target: Target; at?: Spot; answer?: string | false; closes?: true }
  /** Puts a value into the page's storage, behind its back. */
  | { kind: 'plant'; key: string; value: string }
  /** `gapMs` of the page's time pass between the clicks. */
  | { kind: 'double-click'; target: Target; gapMs?: number }
  | { kind: 'right-click' | 'hover' | 'hold' | 'wheel'; target: Target }
  | { kind: 'drag'; target: Target; from: Spot; to: Spot }
  /** A drag over `offset` pixels, or something to compare that with. */
  | { kind: 'stroke'; target: Target; from: Spot; offset: readonly [number, number]; by: StrokeManner }
  /** Rests the mouse on an element, or taps it. It need not be a control. */
  | { kind: 'point'; element: ElementRef; by: 'mouse' | 'finger' }
  /** Types Hangul and presses Enter, with the last syllable still being composed unless it is `committed`. */
  | { kind: 'compose'; target: Target; text: string; committed?: true }
  | { kind: 'carry'; target: Target; onto: Target }
  /**
   * `guessed` says that nothing told what the field wants, so the value may not suit it. `slowly` is letter by letter.
   * `unnoticed` raises no event, so only code that reads the field learns of it.
   */
  | { kind: 'fill'; target: Target; value: string; guessed?: true; slowly?: true; unnoticed?: true }
  | { kind: 'choose'; target: Target; option: string }
  | { kind: 'press'; key: string; target?: Target; held?: { ms: number; frames: number } }
  | { kind: 'type'; text: string }
  | { kind: 'scroll' | 'resize' }
  /** `frames` caps the animation frames within the wait. */
  | { kind: 'wait'; ms: number; frames: number };

/**
 * Each takes the same time on the page's clock, `long-press` aside.
 * `click-first` and `click-last` move the mouse with its button up, and click at one end. `taps` taps both ends.
 */
export type StrokeManner = 'mouse' | 'click-first' | 'click-last' | 'finger' | 'long-press' | 'taps' | 'nothing';

/** The body of a made-up 500. */
export const SERVER_ERROR = { error: 'Internal Server Error' };
/** How long a slow server takes to answer. */
export const SLOW_ANSWER_MS = 600;
export const HOLD_MS = 800;
/** A drag passes through so many points. A drawing app may drop a stroke of fewer. */
export const STROKE_POINTS = 12;

export function targetFor({ key, family, place, role, name }: Control): Target {
  return { key, family, place, role, name };
}

export function clickOn(control: Control): Action {
  return { kind: 'click', target: targetFor(control) };
}

/** Stands for the nth choice in whatever list or calendar is open by then. */
function openChoice(place: number): Target {
  return { key: '', family: '', place, role: 'option', name: '' };
}

/** Opens a list or a calendar of the page's own making, takes a choice, and closes it if it stays open. */
export function pick(control: Control, place: number): Action[] {
  // The chooser that a click opens is answered within the step.
  if (isFileInput(control)) return [clickOn(control)];
  const target = targetFor(control);
  return [
    { kind: 'click', target },
    { kind: 'click', target: openChoice(place) },
    { kind: 'click', target, closes: true },
  ];
}

/** No user could do this, so what follows from it is no fault of the page. */
export function isTampering(action: Action): boolean {
  const isAnswerFaked = Boolean(action.sabotage ?? action.drops ?? action.emptied);
  const isFieldFaked = Boolean(action.placebo ?? action.misreports);
  return (
    isAnswerFaked || isFieldFaked || action.kind === 'plant' || (action.kind === 'fill' && action.unnoticed === true)
  );
}

export function targetOf(action: Action): Target | undefined {
  return 'target' in action ? action.target : undefined;
}

export function waitFor(ms: number, frames = 60): Action {
  return { kind: 'wait', ms, frames };
}

/** Long enough for a debounced save or an autosave to come. */
export const WAIT_FOR_SAVE = waitFor(31_000, 20);
/** Long enough for a toast, a splash screen or an entrance animation to go. */
export const WAIT_FOR_CALM = waitFor(6_000);

import type { Action } from './action.js';
import { once } from './once.js';
import type { ChosenFile, Download } from './files.js';
import type { Looks } from './sight.js';
import type { Control, ElementRef, Legibility, Note, Response, Obstruction, View } from './view.js';

export const SCREENS = { phone: { width: 375, height: 667 }, desktop: { width: 1280, height: 720 } } as const;

export type Screen = keyof typeof SCREENS;

export interface SourcePlace {
  url: string;
  /** Counted from 1. */
  line: number;
  /** Counted from 0. */
  column: number;
}

export interface LoggedError {
  kind: 'uncaught' | 'console-error' | 'console-warning';
  message: string;
  place?: SourcePlace;
  /** The calls that led there, the innermost first. */
  callers?: SourcePlace[];
}

export interface PageRequest {
  url: string;
  method: string;
  /** Playwright's resource type, such as `script` or `fetch`. */
  type: string;
  /** An HTTP status or a network error. Absent when it went well. */
  failure?: string;
  /** The typed markers that it carried. */
  carries?: string[];
  /** Its `Idempotency-Key` header, by which a server knows a request that it has had. */
  idempotencyKey?: string;
  /** It is a write, and its answer came sooner than the second click of a double click would. */
  isQuick?: true;
  /** The gate stopped it. */
  blocked?: 'outside' | 'write';
}

/** The failure of a request that was waited for in vain. */
export const NO_ANSWER = 'no answer';

/** A function of the page that ran, and the parts of it that did not. Offsets are within the script. */
export interface RanFunction {
  script: string;
  name: string;
  start: number;
  end: number;
  skipped: [number, number][];
  /** Blocks run in all. */
  work: number;
}

export interface Hang {
  cause: 'busy' | 'silent' | 'memory' | 'crash';
  place?: SourcePlace;
}

/** How many intervals, chains of timeouts and frame loops are running, and how many of them the last action began. */
export interface Loops {
  all: number;
  own: number;
}

/** One action and all that was seen to follow from it. */
export interface Step {
  action: Action;
  /** False when the control was gone or out of reach, so that nothing was done. */
  done: boolean;
  control?: Control;
  element?: ElementRef;
  /** Where a carried thing was dropped. */
  destination?: ElementRef;
  /** It was done with a finger, not with the mouse. */
  touched?: boolean;
  /** The browser took the finger for scrolling, and the page had no listener that could go on following it. */
  cancelled?: boolean;
  obstruction?: Obstruction;
  changed: boolean;
  response: Response;
  /** All that was shown is a change to the looks of the control itself. */
  ownLooksOnly?: true;
  /** Through how many stretches of time it was followed. */
  stretches: number;
  /** The seed of its random numbers, if the page drew any. */
  dice?: number;
  /** The action drew some itself, before any time had passed. */
  rolled?: true;
  /** How many elements and canvases the action itself wrote to, whether or not that changed them. */
  rewrites?: number;
  /** For a step that is compared, a hash of what was copied and downloaded, and of the delays of its timers. */
  outputs?: number;
  /** A new document was loaded. */
  loaded: boolean;
  /** Text that appeared, even for a moment. */
  texts: string[];
  /** Those of them that came only after a wait. */
  lateTexts?: string[];
  notes: Note[];
  errors: LoggedError[];
  requests: PageRequest[];
  /** What the file chooser that it opened was given. */
  files?: ChosenFile[];
  downloads?: Download[];
  /** The code that ran since it was last counted. For a click, only what it ran itself before any time passed. */
  ran?: RanFunction[];
  /** For a traced click on a page with timers, the code that ran after that. */
  ranLater?: RanFunction[];
  /** How many blocks of the page's code ran for the first time. */
  newCode: number;
  elapsedMs: number;
  loops?: Loops;
  hang?: Hang;
  view: View;
  legibility?: Legibility;
  accessibility?: Violation[];
  parts?: Parts;
  /** What may open under the mouse. Only the search's first step on the desktop has it. */
  hoverHosts?: ElementRef[];
}

/** A hash of how each element looks, by its place in the tree: `/1/0`. A tile of a canvas is `/1/0#12`. */
export type Parts = Record<string, number>;
/** The part that is there while text is selected. */
export const SELECTION = 'selection';

export interface Violation {
  id: string;
  help: string;
  elements: ElementRef[];
}

/** A visit that starts on a fresh page with empty storage. Its first step opens the page. */
export interface Trail {
  screen: Screen;
  seed: number;
  /** How many writes a running app's server had taken, since its last reset, when the page was opened. */
  earlierWrites?: number;
  steps: Step[];
}

/** Everything that the explorer observed. Rules read this, and ask a `Lab` for more. */
export interface Exploration {
  trails: Trail[];
  /** The text of the page's scripts, by the id that `RanFunction` uses. */
  scripts: ReadonlyMap<string, string>;
  /** The text of the documents and data files, as they were served. */
  documents: ReadonlyMap<string, string>;
  /** The page is about to go public, so what could not be tested is a fault. */
  publishing: boolean;
  /** The target is a URL, so a server that fails is the app's own. */
  isRunning?: true;
  /** The check was given a login. */
  hasLogin?: true;
  /** Absent if no rule asked for the sweep. */
  looks?: Looks;
  /** What ran out while there were still things to try. */
  ranOutOf?: 'actions' | 'time';
}

/** An address as its page would write it. The gate's own port differs from run to run. */
export function shortUrl(url: string): string {
  return url.replace(/http:\/\/127\.0\.0\.1:\d+/g, '');
}

export const allSteps = once(({ trails }: Exploration): Step[] => trails.flatMap(({ steps }) => steps));

export function actionsOf(steps: readonly Step[]): Action[] {
  return steps.filter((step) => step.done && step.action.kind !== 'open').map((step) => step.action);
}

/** All of a step but its press. A popup that the press closed is closed by Escape. */
export function withoutPress({ action, stretches, response, control, view }: Step): Action {
  const closes = response === 'dismissed' || (/^(option|menuitem)/.test(control?.role ?? '') && !view.hasPopup);
  return { ...action, dry: true, stretches, ...(closes && { escapes: true }) };
}

/** The actions of some steps, without the clicks that plainly did nothing. */
export function routeOf(steps: readonly Step[]): Action[] {
  return actionsOf(
    steps.filter(
      (step) =>
        step.action.kind !== 'click' ||
        step.changed ||
        step.files !== undefined ||
        (step.control?.wiring !== 'none' && step.ran?.length !== 0),
    ),
  );
}

export function notesOf<Kind extends Note['kind']>(steps: readonly Step[], kind: Kind): (Note & { kind: Kind })[] {
  return steps.flatMap((step) => step.notes).filter((note): note is Note & { kind: Kind } => note.kind === kind);
}

export function typedIn(steps: readonly Step[]): string[] {
  return steps.flatMap(({ action, done, notes }) => {
    if (done && action.kind === 'fill' && action.value) return [action.value];
    const prompted = notes.some((note) => note.kind === 'dialog' && note.type === 'prompt');
    return prompted && action.kind === 'click' && action.answer ? [action.answer] : [];
  });
}

export function blockedIn(steps: readonly Step[]): PageRequest[] {
  return steps.flatMap(({ requests }) => requests).filter(({ blocked }) => blocked);
}

/** A write went out and was not turned down, so the server may remember it. */
export function writesToServer({ requests }: Step): boolean {
  return requests.some(({ method, failure }) => method !== 'GET' && !failure);
}

export function isCodeOrData(request: PageRequest): boolean {
  return request.type === 'script' || isData(request);
}

export function isData({ type }: PageRequest): boolean {
  return /^(fetch|xhr|websocket|eventsource)$/.test(type);
}

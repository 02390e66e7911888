// What a scenario needs of a browser or a device. A driver reads and acts. It never chooses an element.
import { TranslatedError } from '../../config/errors.js';
import type { Text } from '../../language/text.js';
import type { Inspector } from '../inspector/inspector.js';
import type { Found } from '../inspector/locate.js';
import type { Command, Direction, LearnedCall, Named, Phrase, ScreenAction } from '../steps/command.js';
import type { Notes, Recorded } from '../worker/plan.js';

export interface Driver {
  /** The current tab's main frame, or the app's screen. */
  readonly view: View;
  /** The ways that it has to send a popup away without pressing anything in it. */
  readonly gestures: Partial<Record<Gesture, () => Promise<unknown>>>;
  /** No page has been opened yet. Never true of an app. */
  readonly needsPage: boolean;
  /** Takes a step that names no element. `open` gets a whole address, and gives the HTTP status if it knows it. */
  perform(action: ScreenAction | LearnedCall, waiter: Waiter): Promise<unknown>;
  /** Moves on by most of a screen, to show what lies in that direction. */
  scroll(direction: Direction): Promise<unknown>;
  /** Waits for what is under way, since what is absent now may be about to show. */
  settle(): Promise<void>;
  /** Hears of all the commands before the first is taken, and gives the notes that it will fill in. */
  begin?(commands: Command[]): Promise<Pick<Notes, 'blocked' | 'shortfalls'>>;
  /** For codegen: a plain locator for what the finder found. */
  recorder?: Recorder;
}

export interface Recorder {
  element(found: Found & { view: View }, wanted: Named): Promise<Recorded>;
  text(phrase: Phrase): Promise<Recorded>;
}

export type Gesture = 'pointer-away' | 'escape' | 'back' | 'click-beside' | 'hide-keyboard';

export type Query = keyof Inspector;
export type Answer<Name extends Query> = ReturnType<Inspector[Name]>;

/** One frame of a page, or the screen of an app. */
export interface View {
  /** Undefined if a navigation cut the question short. */
  ask<Name extends Query>(query: Name, ...args: Parameters<Inspector[Name]>): Promise<Answer<Name> | undefined>;
  control(ref: string): Control;
  /** The content of a node with the role `frame`, once it has begun to load. */
  frame(ref: string): Promise<View | undefined>;
}

/** Each method throws `Interrupted` if it never landed. */
export interface Control {
  click(timeoutMs?: number): Promise<unknown>;
  doubleClick(): Promise<unknown>;
  longPress(): Promise<unknown>;
  hover(timeoutMs?: number): Promise<unknown>;
  swipe(direction: Direction): Promise<unknown>;
  /** Replaces the value. A secret one must reach no report. */
  fill(text: string, isSecret?: boolean): Promise<unknown>;
  /** By Playwright's name for a key or a chord. */
  press(key: string): Promise<unknown>;
  /** Sets a picker, by the label of an option. */
  select(label: string): Promise<unknown>;
}

export interface Waiter {
  /** Asks again and again within the step's time, and then fails the step with the complaint. */
  until(holds: () => Promise<boolean> | boolean, complaint: () => Text): Promise<void>;
}

/** The element was replaced or covered between the look and the action, so the step may be taken again. */
export class Interrupted extends TranslatedError {}

export const LONG_PRESS_MS = 800;

/** For a step that `steps/platforms.ts` has refused before the run. */
export function unsupported(what: string): never {
  throw new Error(`This platform cannot do "${what}".`);
}

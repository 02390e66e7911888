import type { Control, Spot, Target } from './view.js';

export type Action =
  | { kind: 'open' }
  | { kind: 'reload' }
  /** `answer` is for a dialog that the click opens: text for a prompt, or false to cancel. */
  | { kind: 'click'; target: Target; at?: Spot; answer?: string | false }
  | { kind: 'double-click' | 'right-click' | 'hover' | 'hold' | 'wheel'; target: Target }
  | { kind: 'drag'; target: Target; from: Spot; to: Spot }
  | { kind: 'carry'; target: Target; onto: Target }
  /** `guessed` says that nothing told what the field wants, so the value may not suit it. `slowly` is letter by letter. */
  | { kind: 'fill'; target: Target; value: string; guessed?: true; slowly?: true }
  | { kind: 'choose'; target: Target; option: string }
  | { kind: 'press'; key: string; target?: Target; held?: { ms: number; frames: number } }
  | { kind: 'type'; text: string }
  | { kind: 'scroll' | 'resize' }
  /** `frames` caps the animation frames within the wait. */
  | { kind: 'wait'; ms: number; frames: number };

export const HOLD_MS = 800;
/** A drag passes through so many points. A drawing app may drop a stroke of fewer. */
export const STROKE_POINTS = 12;

export function targetFor({ key, family, place, role, name }: Control): Target {
  return { key, family, place, role, name };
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

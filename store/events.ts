import type { StageName } from '../config/settings.js';
import type { Text } from '../language/text.js';
import type { RunRecord } from './run-record.js';
import type { AgentCall } from './usage.js';

/** All that a run says while it goes. The terminal and the log only listen. */
export type RunEvent =
  | { type: 'stage-started'; stage: StageName }
  | { type: 'stage-ended'; stage: StageName; ms: number; ok: boolean }
  /** What the stage is doing right now. */
  | { type: 'progress'; text: Text }
  /** A note is worth a line on the terminal, a detail only in the log. */
  | { type: 'note' | 'warning'; text: Text }
  | { type: 'detail'; text: string }
  /** A message that Telegram did not get, and why if none was tried. */
  | { type: 'unsent'; message: string; why?: Text }
  | { type: 'child'; pid: number; running: boolean }
  /** What one task of an agent used. */
  | { type: 'usage'; call: AgentCall }
  | { type: 'ended'; record: RunRecord };

export type Emit = (event: RunEvent) => void;

export const warnerOf = (emit: Emit) => (text: Text) => emit({ type: 'warning', text });

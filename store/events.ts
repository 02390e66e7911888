import type { StageName } from '../config/settings.js';
import type { RunRecord } from './run-record.js';
import type { AgentCall } from './usage.js';

/** All that a run says while it goes. The terminal and the log only listen. */
export type RunEvent =
  | { type: 'stage-started'; stage: StageName }
  | { type: 'stage-ended'; stage: StageName; ms: number; ok: boolean }
  /** What the stage is doing right now. */
  | { type: 'progress'; text: string }
  /** A note is worth a line on the terminal, a detail only in the log. */
  | { type: 'note' | 'warning' | 'detail'; text: string }
  /** A message that Telegram did not get. */
  | { type: 'unsent'; text: string }
  | { type: 'child'; pid: number; running: boolean }
  /** What one task of an agent used. */
  | { type: 'usage'; call: AgentCall }
  | { type: 'ended'; record: RunRecord };

export type Emit = (event: RunEvent) => void;

export const warnerOf = (emit: Emit) => (text: string) => emit({ type: 'warning', text });

// What the wrapper and the pipeline say to each other.
import type { WholeWorkspace } from '../config/workspace.js';
import type { RunEvent } from './events.js';
import type { Ending, PickedIdea, RunRecord, RunStart } from './run-record.js';

/** What a run takes over from a paused or an aborted one. */
export interface Continuation {
  kind: 'resume' | 'recover';
  origin: RunRecord;
  idea: PickedIdea;
}

export interface Job {
  /** "mend" only tidies the site, after a pipeline died in the middle of a commit. */
  kind: 'cycle' | 'mend';
  workspace: WholeWorkspace;
  start: RunStart;
  force: boolean;
  continuation?: Continuation;
  scratch: string;
  /** What is left of the run's time for retrying Telegram. */
  retryMs: number;
}

export type PipelineMessage =
  | RunEvent
  /** The agent crashed. Tier 3 is the wrapper's to send. */
  | { type: 'crashed'; ending: Ending }
  /** The outcome is decided, and only advice is still to come. Whatever happens now, this is the ending. */
  | { type: 'decided'; ending: Ending }
  | { type: 'announced'; delivered: boolean };

import type { Agent } from '../agents/agent.js';
import { type Settings, type StageName } from '../config/settings.js';
import type { Workspace } from '../config/workspace.js';
import type { PageFiles } from '../gate/lint/page.js';
import type { GateResult, Observed } from '../gate/result.js';
import type { SiteContent } from '../publish/catalog.js';
import type { Emit } from '../store/events.js';
import type { Outcome, PickedIdea, RunFinding, RunRecord, RunStart } from '../store/run-record.js';

/** What the stages add to a run as it flows down the list. */
export interface Results {
  /** What earlier days have taught, worded for a prompt. */
  memory?: string;
  idea?: PickedIdea;
  pick?: RunRecord['pick'];
  freeIdeas?: PickedIdea[];
  /** The page's folder in the site: <date>-<slug>. */
  folder?: string;
  /** Where the agent wrote the page. */
  draftFolder?: string;
  /** The page's bytes as lint read them. These are what qa tries and what is committed. */
  files?: PageFiles;
  /** All that the browser gate saw of those bytes. */
  gateResult?: GateResult;
  /** The steps behind that result, against which a repair is held. */
  observed?: Observed;
  /** What the agent says that its repair has taught. */
  lesson?: string;
  repair?: RunRecord['repair'];
  diagnosis?: RunRecord['diagnosis'];
  page?: RunRecord['page'];
  watch?: RunRecord['watch'];
  findings: RunFinding[];
}

export interface Run<Reads extends keyof Settings = never> extends RunStart, Results {
  workspace: Workspace<Reads>;
  scratch: string;
  logFolder: string;
  site: SiteContent;
  author: Agent;
  /** Milliseconds by stage. Each stage adds its own. */
  timings: Record<string, number>;
  emit: Emit;
}

/** `Reads` are the settings that it reads. */
export interface Stage<Reads extends keyof Settings = never> {
  name: StageName;
  /** Returns what it adds. An `outcome` ends the run there, and so does any finding that is an error. */
  run: (run: Run<Reads>) => Promise<StageResult> | StageResult;
}

/** The pipeline has all the settings, so it can run any stage. */
export type WholeRun = Run<keyof Settings>;
export type AnyStage = Stage<keyof Settings>;

export type StageResult = Partial<Results> & { outcome?: Outcome };

/** A result of an earlier stage. Its absence is a fault in the list of stages. */
export function need<Key extends keyof Results>(run: Run, key: Key): NonNullable<Run[Key]> {
  const value = run[key];
  if (value == null) throw new Error(`No earlier stage gave the run its "${key}".`);
  return value;
}

import type { Agent } from '../agents/agent.js';
import type { Idea } from '../agents/ideas.js';
import type { StageName } from '../config/settings.js';
import type { Workspace } from '../config/workspace.js';
import type { PageFiles } from '../gate/lint/page.js';
import type { SiteContent } from '../publish/catalog.js';
import type { Emit } from '../store/events.js';
import type { Outcome, RunFinding, RunRecord, RunStart } from '../store/run-record.js';

/** What the stages add to a run as it flows down the list. */
export interface Results {
  idea?: Idea;
  /** The page's folder in the site: <date>-<slug>. */
  folder?: string;
  /** Where the agent wrote the page. */
  draftFolder?: string;
  /** The page's bytes as lint read them. These are what qa tries and what is committed. */
  files?: PageFiles;
  page?: RunRecord['page'];
  watch?: RunRecord['watch'];
  findings: RunFinding[];
}

export interface Run extends RunStart, Results {
  workspace: Workspace;
  scratch: string;
  logFolder: string;
  site: SiteContent;
  author: Agent;
  emit: Emit;
}

export interface Stage {
  name: StageName;
  /** Returns what it adds. An `outcome` ends the run there, and so does any finding that is an error. */
  run(run: Run): Promise<StageResult> | StageResult;
}

export type StageResult = Partial<Results> & { outcome?: Outcome };

/** A result of an earlier stage. Its absence is a fault in the list of stages. */
export function need<Key extends keyof Results>(run: Run, key: Key): NonNullable<Run[Key]> {
  const value = run[key];
  if (value == null) throw new Error(`No earlier stage gave the run its "${key}".`);
  return value;
}

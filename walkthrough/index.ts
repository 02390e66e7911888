// The two-agent walkthrough: agents propose leads, code checks their citations, and the browser tries them.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../agents/agent.js';
import { hasRealAgent } from '../config/agent-settings.js';
import { describeError, UserError, type Warn } from '../config/errors.js';
import type { GateSettings } from '../config/gate-settings.js';
import { maskAll } from '../config/secrets.js';
import { WALKTHROUGH } from '../config/settings.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { type Text } from '../language/text.js';
import { writeAtomically } from '../store/files.js';
import { replaceOutputs } from '../store/outputs.js';
import { readCodebase } from './codebase.js';
import { Conversation } from './conversation.js';
import { unverified, type Round, type Trial } from './lead.js';
import { renderMarkdown, type Story } from './markdown.js';

const USUAL_PERSONA = 'An impatient first-time user, who needs this done today and takes no message on trust.';

export interface WalkOptions {
  agent: Agent;
  scratch: string;
  /** The codebase. */
  folder: string;
  goal: string;
  persona?: string;
  rounds?: number;
  /** Where the app runs. Left out, the codebase itself if it is a static page. */
  target?: string;
  basePath?: string;
  /** Where specs find the page's files, if the codebase is a copy that will be gone. */
  keptAt?: string;
  gate?: GateSettings;
  /** Gets the Markdown, the specs and the screenshots. */
  reportDir: string;
  onRound?: (round: Round) => void;
  onProgress?: (text: Text) => void;
  /** Is told when a file in `reportDir` is renamed to make room. */
  onWarning?: Warn;
  stop?: AbortSignal;
}

export function requireModel({ settings }: Workspace<'agent' | 'tasks'>): void {
  if (hasRealAgent(settings, 'persona') && hasRealAgent(settings, 'app')) return;
  throw new UserError(
    'The walkthrough needs a model, and the sample agent has none.',
    'Set a real agent with "cyclegate init".',
  );
}

/** Throws if not even one round could be played. After that, a failing agent only ends it early. */
export async function walkThrough(options: WalkOptions): Promise<Story & { report: string }> {
  const { agent, scratch, goal, persona = USUAL_PERSONA, rounds = WALKTHROUGH.rounds, reportDir, stop } = options;
  const { onWarning = () => undefined } = options;
  const { workspace } = agent;
  requireModel(workspace);
  const codebase = readCodebase(options.folder, workspace);
  const talk = new Conversation({ agent, scratch, codebase, goal, persona, rounds });
  const report = join(reportDir, 'walkthrough.md');
  mkdirSync(reportDir, { recursive: true });
  let stopped: Text | undefined;

  async function save(trials: Trial[] = []): Promise<Story> {
    const leads = talk.leads.map(({ what, file, line, quote }, index) => ({
      ...{ what, file, line, quote },
      ...(trials[index] ?? unverified('It has not been tried.')),
    }));
    const told = { goal, persona, rounds: talk.rounds, gaveUp: talk.gaveUp, stopped, leads };
    const story = maskAll(told, workspace.secrets);
    await replaceOutputs([report], onWarning, () => Promise.resolve(writeAtomically(report, renderMarkdown(story))));
    return story;
  }

  try {
    while (talk.rounds.length < rounds) {
      stop?.throwIfAborted();
      options.onProgress?.(say.walkthrough.round(talk.rounds.length + 1, rounds));
      const round = await talk.nextRound();
      if (!round) break;
      await save();
      options.onRound?.(maskAll(round, workspace.secrets));
    }
  } catch (error) {
    const fault = stop?.aborted ? new UserError(say.walkthrough.stopped, say.errors.runAgain) : error;
    if (talk.rounds.length === 0) throw fault;
    stopped = describeError(fault);
  }
  if (talk.leads.length === 0 || stop?.aborted) return { ...(await save()), report };

  // Loaded late: it brings in the browser.
  const { tryLeads } = await import('./trial/index.js');
  const actions = talk.rounds.map(({ action }) => action);
  const trials = await tryLeads(talk.leads, { ...options, workspace, codebase, actions });
  if (stop?.aborted) stopped = say.walkthrough.stopped;
  return { ...(await save(trials)), report };
}

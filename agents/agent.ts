import type { z } from 'zod';
import type { TaskName } from '../config/agent-settings.js';
import { TranslatedError } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { asText, type Text, type Words } from '../language/text.js';
import type { Emit } from '../store/events.js';
import type { Meter } from './meter.js';
import { troubleIn, type Trouble } from './trouble.js';

/** The settings that a call of an agent reads. */
export type AgentKeys = 'agent' | 'budget' | 'gate' | 'language' | 'tasks';

export interface Task {
  /** It also chooses the agent and the model, through the "tasks" setting. */
  name: TaskName;
  prompt: string;
  /** The least that the task needs: to answer only, to read its folder, or to write in it. */
  access: 'answer' | 'read' | 'write';
  /** Where the agent runs. Left out, an empty folder. */
  folder?: string;
  /** The shape of the answer, for an agent that can be held to one. */
  answerSchema?: z.ZodType;
  /** Paths of PNG files that are shown with the prompt, in order. They may lie outside the folder. */
  pictures?: string[];
  /** Gives the agent the pinned Playwright MCP server. */
  browser?: BrowserGrant;
  facts?: Facts;
}

export interface BrowserGrant {
  executablePath: string;
  /** The app. The browser loads from its origin and from gate.allowHosts. */
  url: string;
}

/** The facts of a pick or generate prompt, for the sample agent, which reads no prose. */
export interface Facts {
  date: string;
  publishedTitles?: string[];
  title?: string;
  slug?: string;
}

export interface Agent {
  workspace: Workspace<AgentKeys>;
  /** What the agent answered. Throws AgentCrash if it died, hung or never started. */
  perform(task: Task): Promise<string>;
}

/** A task as an adapter gets it. */
export type PlacedTask = Task & { folder: string; meter: Meter };

/** One kind of agent. */
export type Adapter = (task: PlacedTask) => Promise<string>;

export interface AgentHost {
  workspace: Workspace<AgentKeys>;
  /** From makeScratch. Temporary files go there. */
  scratch: string;
  emit: Emit;
  /** Once it aborts, no task starts and no request goes on. */
  stop?: AbortSignal;
}

export class AgentCrash extends TranslatedError {
  constructor(
    /** The exit code or the signal. */
    readonly exit: string,
    message: Words,
    readonly trouble: Trouble | undefined = troubleIn(asText(message).en),
  ) {
    super(message);
  }
}

export function timedOut(seconds: number, exit = 'SIGTERM'): AgentCrash {
  const message = say.agents.timedOut(seconds);
  return new AgentCrash(exit, message, { kind: 'timeout' });
}

export function outOfTurns(maxTurns: number): AgentCrash {
  return new AgentCrash('1', say.agents.outOfTurns(maxTurns));
}

/** The agent ended well, but its answer is of no use. The message is fit to show to the agent. */
export class UnusableAnswer extends TranslatedError {}

/** The agent ended well, and had neither answered nor written anything. */
export class NothingDone extends UnusableAnswer {}

export function describeTurn(number: number, tool = ''): Text {
  return say.agents.turn(number, tool);
}

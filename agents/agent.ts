import type { z } from 'zod';
import type { Env } from '../config/env.js';
import type { Workspace } from '../config/workspace.js';
import type { Emit } from '../store/events.js';

export interface Task {
  name: 'pick' | 'generate';
  prompt: string;
  /** Where the agent runs. */
  folder: string;
  /** The least that the task needs. */
  access: 'answer' | 'write';
  /** The shape of the answer, for an agent that can be held to one. */
  answerSchema?: z.ZodType;
  /** The prompt's facts, for an agent that reads no prose. */
  facts: { date: string; publishedTitles?: string[]; title?: string; slug?: string };
}

export interface Agent {
  /** What the agent answered. Throws AgentCrash if it died, hung or never started. */
  perform(task: Task): Promise<string>;
}

export interface AgentHost {
  workspace: Workspace;
  /** Where its temporary files go. */
  tempEnv: Env;
  emit: Emit;
}

export class AgentCrash extends Error {
  constructor(
    /** The exit code or the signal. */
    readonly exit: string,
    message: string,
  ) {
    super(message);
  }
}

/** The agent ended well, but its answer is of no use. The message is fit to show to the agent. */
export class UnusableAnswer extends Error {}

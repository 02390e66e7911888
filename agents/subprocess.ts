import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { agentOf } from '../config/agent-settings.js';
import type { Env } from '../config/env.js';
import { couldNot, describeError, textOf, UserError } from '../config/errors.js';
import { mask } from '../config/secrets.js';
import { lastWords } from '../config/text.js';
import { say } from '../language/say.js';
import { killFamily, stopChild } from '../store/processes.js';
import { scratchEnv } from '../store/scratch.js';
import { AgentCrash, NothingDone, timedOut, type UnusableAnswer, type AgentHost, type PlacedTask } from './agent.js';
import { agentEnvironment } from './environment.js';
import { answerTooLong, keepTail, readEvents } from './output.js';
import { resolveCommand } from './program.js';
import type { Trouble } from './trouble.js';

const GRACE_MS = 3000;
const DRAIN_MS = 1000;
/** What a shell reports for a program that it cannot start. */
const NEVER_STARTED = '127';

export interface Launch {
  command: readonly string[];
  /** Added as they are: unlike those in `command`, they are never taken for paths. */
  args?: string[];
  /** Names of the variables that hold this agent's own login. */
  login?: string[];
  env?: Env;
  /** What goes to stdin, if that is not the bare prompt. */
  input?: string;
  /** Gets each line of stdout that is JSON, as it comes. What it throws stops the program, and is thrown on. */
  onEvent?: (event: unknown) => void;
}

export interface Finished {
  /** The last part of it, unless `isWhole`. */
  stdout: string;
  isWhole: boolean;
  /** Set unless it exited with 0. `why` says more than its last output could. */
  crash?: (why?: string, trouble?: Trouble) => AgentCrash;
}

/** Runs an agent's program on one task. Nothing that it started outlives it. */
export async function runAgentProgram(
  launch: Launch,
  task: PlacedTask,
  { workspace, scratch, emit, stop: asked }: AgentHost,
): Promise<Finished> {
  const { timeoutSeconds, env: granted } = agentOf(workspace.settings, task.name);
  const env = {
    ...agentEnvironment(workspace.env, [...granted, ...(launch.login ?? [])]),
    ...launch.env,
    ...scratchEnv(scratch),
    CYCLEGATE_TASK: task.name,
  };
  const since = new Date();
  const child = await start(() => {
    const [program, ...args] = resolveCommand(launch.command, workspace);
    // A group of its own lets one kill reach all of it. On Windows, detached would let it outlive this process.
    return spawn(program, [...args, ...(launch.args ?? [])], {
      cwd: task.folder,
      env,
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
  });
  const pid = child.pid as number;
  emit({ type: 'child', pid, running: true });

  const [stdout, stderr] = [keepTail(child.stdout), keepTail(child.stderr)];
  const closed = once(child, 'close');
  // An agent need not read its prompt, and some wait for ever on a stdin that is left open.
  child.stdin.on('error', () => undefined).end(launch.input ?? task.prompt);
  let stoppedFor: Error | undefined;
  function stop(why: Error): void {
    if (stoppedFor) return;
    stoppedFor = why;
    stopChild(child, 'SIGTERM');
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
  }
  const timeout = timedOut(timeoutSeconds);
  const timer = setTimeout(stop, timeoutSeconds * 1000, timeout);
  // Windows shows no process's environment, so whoever asks cannot find the agent by the scratch folder.
  const onAsked = () => stop(new AgentCrash('SIGTERM', say.agents.stopped));
  asked?.addEventListener('abort', onAsked);
  if (asked?.aborted) onAsked();
  if (launch.onEvent) readEvents(child.stdout, launch.onEvent, stop);

  // Not "close": that waits for every process that inherited the pipes.
  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals | null];
  clearTimeout(timer);
  asked?.removeEventListener('abort', onAsked);
  await killFamily({ leaders: [pid], since }).catch((error: unknown) =>
    emit({ type: 'warning', text: couldNot(say.agents.lookForLeftovers, error) }),
  );
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  emit({ type: 'child', pid, running: false });

  const masked = (text: string) => mask(text, workspace.secrets);
  const [answer, complaints] = [masked(stdout().text), masked(stderr().text)];
  emit({
    type: 'detail',
    text: `The agent's stdout: ${answer.slice(-20_000)}\nIts stderr: ${complaints.slice(-20_000)}`,
  });
  if (stoppedFor) throw stoppedFor === timeout ? timedOut(timeoutSeconds, signal ?? undefined) : stoppedFor;
  const crash: Finished['crash'] = (why, trouble) => {
    const said = lastWords(masked(why ?? '') || complaints.trim() || answer);
    const message = say.agents.crashed(signal, code, said);
    return new AgentCrash(String(signal ?? code), message, trouble);
  };
  return { stdout: answer, isWhole: stdout().isWhole, crash: code === 0 ? undefined : crash };
}

/** For an adapter that found no whole answer in what a program printed. */
export function noAnswerIn({ stdout, isWhole }: Finished): UnusableAnswer {
  if (!isWhole) return answerTooLong();
  return new NothingDone(say.agents.noAnswer(lastWords(stdout)));
}

async function start<Child extends NodeJS.EventEmitter>(spawnChild: () => Child): Promise<Child> {
  try {
    const child = spawnChild();
    await once(child, 'spawn');
    return child;
  } catch (error) {
    throw new AgentCrash(
      NEVER_STARTED,
      error instanceof UserError ? describeError(error) : say.agents.notStarted(textOf(error)),
      { kind: 'not-started' },
    );
  }
}

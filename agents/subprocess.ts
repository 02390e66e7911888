import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { agentOf } from '../config/agent-settings.js';
import type { Env } from '../config/env.js';
import { messageOf, UserError } from '../config/errors.js';
import { mask } from '../config/secrets.js';
import { decodeText, lastWords } from '../config/text.js';
import { killFamily } from '../store/processes.js';
import { scratchEnv } from '../store/scratch.js';
import { AgentCrash, UnusableAnswer, type AgentHost, type PlacedTask } from './agent.js';
import { agentEnvironment } from './environment.js';
import { resolveCommand } from './program.js';

const MAX_ANSWER_BYTES = 1_000_000;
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
  /** Reads the cause of a failure out of stdout. */
  explain?: (stdout: string) => string | undefined;
}

/** Runs an agent's program on one task and returns its stdout. Nothing that it started outlives it. */
export async function runAgentProgram(
  launch: Launch,
  task: PlacedTask,
  { workspace, scratch, emit }: AgentHost,
): Promise<string> {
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
  child.stdin.on('error', () => undefined).end(task.prompt);
  const timers = (['SIGTERM', 'SIGKILL'] as const).map((name, step) =>
    setTimeout(() => child.kill(name), timeoutSeconds * 1000 + step * GRACE_MS),
  );

  // Not "close": that waits for every process that inherited the pipes.
  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals | null];
  timers.forEach(clearTimeout);
  await killFamily({ leaders: [pid], since });
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  emit({ type: 'child', pid, running: false });

  const masked = (text: string) => mask(text, workspace.secrets);
  const [answer, complaints] = [masked(stdout().text), masked(stderr().text)];
  emit({
    type: 'detail',
    text: `The agent's stdout: ${answer.slice(-20_000)}\nIts stderr: ${complaints.slice(-20_000)}`,
  });
  if (child.killed) {
    throw new AgentCrash(
      signal ?? 'SIGTERM',
      `The agent timed out after ${timeoutSeconds} s. If it needs longer, raise agent.timeoutSeconds.`,
    );
  }
  if (code !== 0) {
    const how = signal ? `was killed by ${signal}` : `exited with code ${code}`;
    throw new AgentCrash(
      String(signal ?? code),
      `The agent ${how}. ${lastWords(launch.explain?.(answer) ?? (complaints.trim() || answer))}`,
    );
  }
  if (task.access === 'answer' && !stdout().isWhole)
    throw new UnusableAnswer(`The answer is longer than ${MAX_ANSWER_BYTES} bytes.`);
  return answer;
}

async function start<Child extends NodeJS.EventEmitter>(spawnChild: () => Child): Promise<Child> {
  try {
    const child = spawnChild();
    await once(child, 'spawn');
    return child;
  } catch (error) {
    throw new AgentCrash(
      NEVER_STARTED,
      error instanceof UserError
        ? `${error.message} ${error.remedy}`
        : `The agent could not be started: ${messageOf(error)}`,
    );
  }
}

/** An agent may print without end, so only the last part is held. */
function keepTail(stream: Readable): () => { text: string; isWhole: boolean } {
  const chunks: Buffer[] = [];
  let held = 0;
  let isWhole = true;
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    for (held += chunk.length; held > MAX_ANSWER_BYTES; isWhole = false) held -= chunks.shift()?.length ?? 0;
  });
  return () => ({ text: decodeText(Buffer.concat(chunks)), isWhole });
}

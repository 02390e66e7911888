// Starts the commands that a user would, and lets go of them.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../config/package-root.js';
import { mask } from '../config/secrets.js';
import { lastWords } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { removeFile } from '../store/file-moves.js';
import { openRuns } from '../store/unfinished.js';
import type { BuildKeys } from './data/builds.js';
import { readChecks, runningChecks } from './data/checks.js';
import { lockHolder } from './data/live.js';
import { argumentsOf, type Order } from './data/orders.js';
import { TOKEN_VARIABLE } from './http/guard.js';
import { Refusal } from './http/reply.js';

const LOOK_EVERY_MS = 50;

/** One cycle and one check may be at work at a time. */
export class Launcher {
  private readonly starting = new Set<'cycle' | 'check'>();

  constructor(private readonly inherited: NodeJS.ProcessEnv) {}

  /** Returns the run's id, as soon as the run is on record. */
  async start(workspace: Workspace<BuildKeys>, order: Order): Promise<string> {
    const args = argumentsOf(workspace, order);
    const kind = order.command === 'check' ? 'check' : 'cycle';
    const rival = kind === 'check' ? runningChecks(workspace)[0] : lockHolder(workspace);
    if (rival || this.starting.has(kind))
      throw new Refusal(409, say.requests.busy(kind === 'check'), say.requests.waitForIt);
    this.starting.add(kind);
    const startedAt = new Date().toISOString();
    const findRun = (pid?: number) =>
      kind === 'check' ? findCheck(workspace, pid, startedAt) : findCycle(workspace, pid);
    return this.launch(workspace, args, findRun).finally(() => this.starting.delete(kind));
  }

  private async launch(
    workspace: Workspace,
    args: string[],
    findRun: (pid?: number) => string | undefined,
  ): Promise<string> {
    // The receipt is that of whatever started the dashboard.
    const { [TOKEN_VARIABLE]: token, CYCLEGATE_RECEIPT, ...env } = this.inherited;
    const output = namelessFile();
    try {
      const cli = [join(packageRoot, 'scripts/cyclegate.mjs'), '--workspace', workspace.root, '--json'];
      // With a session of its own and no pipe, neither Ctrl-C nor the dashboard's death reaches it.
      const child = spawn(process.execPath, [...cli, ...args], {
        cwd: workspace.root,
        env,
        stdio: ['ignore', output, output],
        detached: true,
        windowsHide: true,
      });
      child.unref();
      let exit: string | undefined;
      child.once('exit', (code, signal) => (exit = String(signal ?? code)));
      child.once('error', (error) => (exit = error.message));
      for (;;) {
        await sleep(LOOK_EVERY_MS, undefined, { ref: false });
        const runId = findRun(child.pid);
        if (runId) return runId;
        if (exit !== undefined) return runIdIn(mask(textOf(output), workspace.secrets), exit);
      }
    } finally {
      closeSync(output);
    }
  }
}

function findCycle(workspace: Workspace, pid?: number): string | undefined {
  const holder = lockHolder(workspace);
  return holder && holder.pid === pid && openRuns(workspace).ids().includes(holder.runId) ? holder.runId : undefined;
}

function findCheck(workspace: Workspace, pid: number | undefined, since: string): string | undefined {
  return readChecks(workspace, 10).find((check) => check.pid === pid && check.startedAt >= since)?.runId;
}

/** For a run that was over before it was seen at work. */
function runIdIn(output: string, exit: string): string {
  const [, runId] = /^\{"outcome":.*?"runId":"([\w-]+)"/m.exec(output) ?? [];
  if (runId) return runId;
  throw new Refusal(500, say.requests.commandNotStarted(exit, lastWords(output)), say.requests.runDoctor);
}

/** The system removes it when its last user closes it. */
function namelessFile(): number {
  const path = join(tmpdir(), `cyclegate-output-${randomUUID()}`);
  const file = openSync(path, 'ax+', 0o600);
  removeFile(path);
  return file;
}

function textOf(file: number): string {
  const bytes = Buffer.alloc(fstatSync(file).size);
  return bytes.toString('utf8', 0, readSync(file, bytes, 0, bytes.length, 0));
}

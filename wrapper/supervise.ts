import { fork } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../config/errors.js';
import { packageRoot } from '../config/package-root.js';
import { mask } from '../config/secrets.js';
import { deadlinesOf, type StageName } from '../config/settings.js';
import { lastWords } from '../config/text.js';
import { say } from '../language/say.js';
import { joined, verbatim, type Text } from '../language/text.js';
import { textIn, withTranslations } from '../language/translations.js';
import { warnerOf, type Emit } from '../store/events.js';
import type { Job, PipelineMessage } from '../store/job.js';
import { stopChild } from '../store/processes.js';
import type { Ending, RunRecord } from '../store/run-record.js';
import { killRunProcesses, scratchEnv } from '../store/scratch.js';
import { usageOf, type AgentCall } from '../store/usage.js';

export interface Supervised {
  /** The ending that the pipeline gave its run, if it got that far. */
  record?: RunRecord;
  /** Undefined if the pipeline died before it knew. */
  delivered?: boolean;
  /** The ending to give a run that has none. */
  fallback: Ending;
}

/** Runs the pipeline under its deadlines. When this returns, no process of the run is left. */
export async function supervise(job: Job, emit: Emit, interrupted: AbortSignal): Promise<Supervised> {
  const deadlines = deadlinesOf(job.workspace.settings);
  // The pipeline gets its secrets with the job, so that neither the browser nor a git hook inherits them.
  const { TELEGRAM_BOT_TOKEN, HEARTBEAT_URL, CYCLEGATE_RECEIPT, ...env } = process.env;
  const pipeline = fork(join(packageRoot, 'dist/programs/pipeline.js'), {
    cwd: job.workspace.root,
    env: { ...env, ...scratchEnv(job.scratch) },
    execArgv: [],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    // Out of reach of Ctrl-C, which is the wrapper's to handle, and of any terminal that ssh could prompt on.
    // Windows would otherwise end it with the wrapper, before it has ended its agent and announced that.
    detached: true,
  });
  const leaders = new Set(pipeline.pid ? [pipeline.pid] : []);
  const result: Partial<Supervised> & { crash?: Ending; decided?: Ending } = {};
  const calls: AgentCall[] = [];
  let stage: StageName | null = null;
  let output = '';

  function stop(exit: string, reason: Text): void {
    result.crash ??= { outcome: 'crashed', stage, exit, ...withTranslations({ reason }) };
    stopChild(pipeline, 'SIGKILL');
  }
  const deadline = (key: keyof typeof deadlines) =>
    setTimeout(() => stop('SIGKILL', say.cycle.timedOut(key, deadlines[key])), deadlines[key] * 1000);
  const runTimer = deadline('run');
  let stageTimer: NodeJS.Timeout | undefined;
  const onInterrupt = () => stop(String(interrupted.reason), say.cycle.stoppedBy(String(interrupted.reason)));
  interrupted.addEventListener('abort', onInterrupt);
  if (interrupted.aborted) onInterrupt();

  pipeline.on('message', (message: PipelineMessage) => {
    if (message.type === 'crashed') result.crash ??= message.ending;
    else if (message.type === 'decided') result.decided = message.ending;
    else if (message.type === 'announced') result.delivered = message.delivered;
    else if (message.type === 'ended') result.record = message.record;
    else emit(message);

    if (message.type === 'usage') calls.push(message.call);
    if (message.type === 'child') leaders[message.running ? 'add' : 'delete'](message.pid);
    if (message.type === 'stage-started') {
      stage = message.stage;
      clearTimeout(stageTimer);
      stageTimer = deadline(stage);
    }
  });
  for (const stream of [pipeline.stdout, pipeline.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-8000);
      emit({ type: 'progress', text: verbatim(text) });
    });
  }
  const closed = new Promise((resolve) => pipeline.once('close', resolve));
  const exit = await new Promise<string>((resolve) => {
    pipeline.once('exit', (code, signal) => resolve(String(signal ?? code)));
    pipeline.on('error', (error) => {
      output += messageOf(error);
      if (!pipeline.pid) resolve('127');
    });
    if (pipeline.pid) pipeline.send(job, () => undefined);
  });

  [runTimer, stageTimer].forEach(clearTimeout);
  interrupted.removeEventListener('abort', onInterrupt);
  await killRunProcesses(job.scratch, new Date(job.start.startedAt), { leaders: [...leaders], warn: warnerOf(emit) });
  await Promise.race([closed, sleep(2000, undefined, { ref: false })]);
  const crash = result.crash ?? {
    outcome: 'crashed',
    stage,
    exit,
    ...withTranslations({ reason: describe(exit, mask(output, job.workspace.secrets)) }),
  };
  if (result.decided && !result.record)
    emit({ type: 'warning', text: joined([textIn(crash, 'reason'), say.cycle.outcomeStands]) });
  return { ...result, fallback: { ...(result.decided ?? crash), usage: usageOf(calls) } };
}

function describe(exit: string, output: string): Text {
  const death = exit.startsWith('SIG')
    ? say.errors.killedBy(exit)
    : exit === '0'
      ? say.cycle.noResult
      : say.errors.exitedWith(exit);
  const said = lastWords(/^\w*Error\b.*/m.exec(output)?.[0] ?? output);
  return say.cycle.pipelineDied(death, said);
}

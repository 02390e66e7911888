// A command agent that follows a script: { <task>: [step, ...] }, one step for each call, the last one repeating.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [script, calls] = ['script.json', 'calls.jsonl'].map((name) => join(process.argv[2], name));
const task = process.env.CYCLEGATE_TASK;
const prompt = readFileSync(0, 'utf8');
const steps = JSON.parse(readFileSync(script, 'utf8'))[task];
const earlier = readFileSync(calls, 'utf8').split(`{"task":"${task}"`).length - 1;
const step = steps[Math.min(earlier, steps.length - 1)];

const forever = ['-e', 'setInterval(() => {}, 1000)'];
// One in a session of its own and one with no environment: each slips past one way of finding it.
const strays = step.strays
  ? [
      spawn(process.execPath, forever, { detached: true, stdio: 'inherit' }),
      spawn(process.execPath, forever, { env: {}, stdio: 'ignore' }),
    ]
  : [];
for (const stray of strays) stray.unref();
const call = {
  task,
  prompt,
  env: process.env,
  cwd: process.cwd(),
  pid: process.pid,
  strays: strays.map(({ pid }) => pid),
};
appendFileSync(calls, `${JSON.stringify(call)}\n`);

if (step.held) for (writeFileSync(step.held, ''); existsSync(step.held);) await sleep(20);
for (const [path, content] of Object.entries(step.files ?? {})) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
process.stdout.write(
  (step.stdout ?? '').replaceAll('$DATE', /\d{4}-\d\d-\d\d/.exec(prompt)?.[0]).repeat(step.times ?? 1),
);
process.stderr.write(step.stderr ?? '');
if (step.killParent) process.kill(process.ppid, 'SIGKILL');
if (step.hang) setInterval(() => {}, 1000);
if (step.hang === 'stubbornly') process.on('SIGTERM', () => {});
if (step.sleepMs) setTimeout(() => {}, step.sleepMs);
process.exitCode = step.exit ?? 0;

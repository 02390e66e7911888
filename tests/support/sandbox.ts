// A workspace of its own, with a fake Telegram and a scripted agent, driven through the real CLI.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { packageRoot } from '../../config/package-root.js';
import { openWorkspace } from '../../config/workspace.js';
import { findInstalledBrowser } from '../../gate/browser/find.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { listProcesses } from '../../store/process-list.js';
import { killFamily } from '../../store/processes.js';
import { startTelegram } from './fake-telegram.js';
import { QUICK_START } from './node-options.js';

export const CLI = join(packageRoot, 'scripts/cyclegate.mjs');
export const DAY = '2026-03-14';
export const isLinux = process.platform === 'linux';
export const isWindows = process.platform === 'win32';

/** The browser that users get, also where CYCLEGATE_BROWSER names a lighter one for the other tests. */
export const usualBrowser = async () =>
  findInstalledBrowser({ ...process.env, CYCLEGATE_BROWSER: '' }) ?? ensureBrowser();

export const page = (body) =>
  `<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>Light</title>\n${body}\n</html>\n`;
export const LIGHT_PAGE = page('<main><h1>Light</h1><p>A page with little to explore.</p></main>');
export const THROWING_PAGE = page('<main><h1>Broken</h1></main><script>missing()</script>');

/** axe-core takes as long as the rest of a small page, and only warns. */
export const QUICK_GATE = { maxActions: 20, rules: { accessibility: 'off' } };

export const idea = (title = 'Bright Maze', more = {}) => ({
  title,
  summary: 'Find the way out.',
  paidTech: [],
  scores: { novelty: 3, usefulness: 3, feasibility: 3, depth: 3, mobile: 3 },
  ...more,
});
export const says = (json) => ({ stdout: JSON.stringify(json) });
export const writes = (html, more = {}) => ({ files: { 'index.html': html }, ...more });
export const answer = (...ideas) => says({ ideas });
export const PAID = answer(idea('Voice Clone', { paidTech: ['a speech API'] }));

export async function createSandbox({
  settings = {},
  script = {},
  name = 'work space',
  isQuick = process.env.VITEST,
}: any = {}) {
  const top = realpathSync.native(mkdtempSync(join(tmpdir(), 'cg-')));
  const [root, home, temp, agentFolder] = [name, 'home', 't', 'agent'].map((folder) => join(top, folder));
  for (const folder of [root, home, temp, agentFolder]) mkdirSync(folder);
  const telegram = await startTelegram();
  const since = new Date();
  const inherited = Object.entries(process.env).filter(([key]) => isWindows || /^(PATH|CYCLEGATE_BROWSER)$/.test(key));
  // A browser that Playwright downloaded lies in the real home.
  if (!findInstalledBrowser()) inherited.push(['CYCLEGATE_BROWSER', await ensureBrowser()]);
  // An empty home: git has no identity and no settings of the person who runs the tests.
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    GIT_CONFIG_NOSYSTEM: '1',
    // Not where bench/ measures the time that users wait.
    ...(isQuick && { NODE_OPTIONS: QUICK_START }),
  };

  const box = {
    top,
    root,
    temp,
    telegram,
    env,
    site: join(root, 'site'),
    path: (path) => join(root, path),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    list: (path) => (existsSync(join(root, path)) ? readdirSync(join(root, path)).sort() : []),
    write(path, content) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    },
    setEnv(variables) {
      box.write(
        '.env',
        Object.entries(variables)
          .map(([key, value]) => `${key}=${value}\n`)
          .join(''),
      );
    },
    configure(more) {
      const command = [process.execPath, join(packageRoot, 'tests/support/agent.mjs'), agentFolder];
      const agent = more.agent?.type ? more.agent : { type: 'command', command, ...more.agent };
      box.write('cyclegate.config.json', JSON.stringify({ name: 'demo', alerts: { retrySeconds: 0 }, ...more, agent }));
    },
    script(steps) {
      const usual = {
        // The second wins once the first is published.
        pick: [answer(idea(), idea('Day $DATE'))],
        generate: [writes(LIGHT_PAGE)],
        diagnose: [says({ cause: 'A slip.', action: 'Mend it.', recoverable: true })],
        critique: [says({ critique: 'It is plain.' })],
      };
      writeFileSync(join(agentFolder, 'script.json'), JSON.stringify({ ...usual, ...steps }));
      writeFileSync(join(agentFolder, 'calls.jsonl'), '');
    },
    agentCalls: () => jsonLines(readFileSync(join(agentFolder, 'calls.jsonl'), 'utf8')),
    tasks: () => box.agentCalls().map(({ task }) => task),
    prompts: (task) => box.agentCalls().flatMap((call) => (call.task === task ? call.prompt : [])),
    history: () => jsonLines(existsSync(box.path('memory/runs.jsonl')) ? box.read('memory/runs.jsonl') : ''),
    workspace: () => openWorkspace(root, env),
    spawn: (program, args, options: any = {}) =>
      execa(program, args, {
        cwd: root,
        extendEnv: false,
        reject: false,
        input: '',
        ...options,
        env: { ...env, ...options.env },
      }) as any,
    cli: (args, options = {}) => box.spawn(process.execPath, [CLI, ...args], options),
    /** One cycle, for DAY unless the flags name another. */
    run: (...flags) => box.json('run', '--date', DAY, ...flags),
    async json(...args) {
      const { exitCode, stdout, stderr } = await box.cli([...args, '--json']);
      return { exitCode, stdout, stderr, ...JSON.parse(stdout || '{}') };
    },
    gitIn: (folder, ...args) =>
      execFileSync('git', ['-c', 'user.name=User', '-c', 'user.email=user@example.com', ...args], {
        cwd: folder,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }).trimEnd(),
    git: (...args) => box.gitIn(box.site, ...args),
    /** A site that the user began, with these files committed. */
    makeSite(files = { 'README.md': 'Mine\n' }) {
      for (const [path, content] of Object.entries(files)) box.write(`site/${path}`, content);
      box.git('init', '--initial-branch=main');
      box.git('add', '--all');
      box.git('commit', '--message=Begin');
    },
    makeRemote() {
      box.gitIn(top, 'init', '--bare', '--initial-branch=main', 'remote.git');
      box.git('remote', 'add', 'origin', join(top, 'remote.git'));
      return join(top, 'remote.git');
    },
    hook(hookName, body, hooks = join(box.site, '.git/hooks')) {
      mkdirSync(hooks, { recursive: true });
      writeFileSync(join(hooks, hookName), `#!/bin/sh\n${body}\n`);
      chmodSync(join(hooks, hookName), 0o755);
      return () => rmSync(join(hooks, hookName));
    },
    /** Every process that was started for this sandbox and still lives. */
    processes: () => listProcesses(since).filter(({ text }) => text.includes(top)),
    filesHolding: (text) =>
      readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(
        (path) => statSync(join(root, path)).isFile() && box.read(path).includes(text),
      ),
    async dispose() {
      await killFamily({ mark: top, since });
      telegram.close();
      rmSync(top, { recursive: true, force: true, maxRetries: 3 });
    },
  };
  box.configure(settings);
  box.script(script);
  box.setEnv(telegram.env);
  return box;
}

export function jsonLines(text) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export async function until(condition, limitMs = 90_000) {
  for (const giveUpAt = performance.now() + limitMs; performance.now() < giveUpAt; await sleep(25)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Still waiting for ${condition}`);
}

export function isAlive(pid) {
  return listProcesses(new Date(0)).some((other) => other.pid === pid);
}

import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { openDashboard } from '../../dashboard/index.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { sandbox } from '../support/fixtures.js';
import { QUICK_GATE } from '../support/sandbox.js';

/** A sandbox whose agent can be held at a task, so that a test sees a run in its middle at any speed. */
export async function workspace({ settings = {}, script = {} }: any = {}) {
  const box = await sandbox({ script });
  const folder = join(box.top, 'agent');
  const command = [process.execPath, join(packageRoot, 'tests/dashboard/held-agent.mjs'), folder];
  box.configure({ agent: { command }, gate: QUICK_GATE, ...settings });
  return Object.assign(box, {
    hold(task) {
      writeFileSync(join(folder, `hold-${task}`), '');
      return () => rmSync(join(folder, `hold-${task}`));
    },
  });
}

/** The dashboard of that workspace, on loopback. */
export async function serve(box, options = {}) {
  const { url, close } = await openDashboard({ root: box.root, port: 0, env: box.env, ...options });
  onTestFinished(close);
  return clientOf(url);
}

export function clientOf(url) {
  const { hostname, port, origin } = new URL(url);
  /** Not by fetch, which tidies the path and keeps some headers to itself. */
  async function ask(path, { body, ...options }: any = {}) {
    const [response] = await once(request({ hostname, port, path, agent: false, ...options }).end(body), 'response');
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
  const order = (content, headers = {}) =>
    ask('/api/runs', {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: typeof content === 'string' ? content : JSON.stringify(content),
    });
  /** The addresses of the files that a page shows or links to. */
  const filesOn = async (path) => [...new Set((await ask(path)).text.match(/\/files\/[^"]+/g) ?? [])] as string[];
  return { url, origin, port, ask, order, filesOn };
}

/** One browser for a file of tests. Gives the function that opens a tab. */
export function useBrowser() {
  let browser;
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  beforeAll(async () => void (browser = await chromium.launch({ executablePath: await ensureBrowser(), args })));
  afterAll(() => browser.close());
  return async (url, options = {}) => {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    context.setDefaultTimeout(100_000);
    const tab = await context.newPage();
    await tab.goto(url);
    return tab;
  };
}

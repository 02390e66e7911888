import { onTestFinished, vi } from 'vitest';
import { commit } from '../../stages/commit.js';
import { waitingPages } from '../../store/unfinished.js';
import { sandbox } from '../support/fixtures.js';
import { DAY, idea, LIGHT_PAGE } from '../support/sandbox.js';

/** A sandbox whose commit stage runs in this process, on real git, with no browser before it. */
export async function siteSandbox(site = {}) {
  const box = await sandbox({ settings: { site } });
  for (const [name, value] of Object.entries<any>(box.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  async function publish(slug = 'maze', files: any = { 'index.html': LIGHT_PAGE }, workspace = box.workspace()) {
    const bytes = new Map(Object.entries<any>(files).map(([path, content]) => [path, Buffer.from(content)]));
    const run: any = {
      workspace,
      runId: `run-${slug}`,
      date: DAY,
      agent: 'command',
      idea: idea(slug),
      folder: `${DAY}-${slug}`,
      files: bytes,
    };
    const result = await commit.run(run);
    waitingPages(workspace).remove(run.runId);
    return result;
  }
  return { ...box, publish };
}

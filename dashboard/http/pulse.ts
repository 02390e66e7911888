// Tells open pages when anything that they show may have changed. Each then asks for itself again.
// It looks at the files, and so follows a run the same way whoever started it.
import { createHash } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { wallTime } from '../../config/calendar.js';
import { timeZoneOf } from '../../config/settings.js';
import type { Workspace } from '../../config/workspace.js';
import { CATALOG } from '../../publish/catalog.js';
import { logFileOf, logFolderOf } from '../../store/logs.js';
import { runningChecks } from '../data/checks.js';
import { lockHolder } from '../data/live.js';
import { stampOf } from '../data/tolerance.js';
import { GUARDED } from './reply.js';

/** Polled, because fs.watch misses changes on network disks and in containers, and cannot watch a folder yet to be made. */
const EVERY_MS = 250;
const MEMORY = ['.', 'runs.jsonl', 'running', 'outbox', 'lessons.md', 'heals.jsonl', 'critiques.jsonl'];

export class Pulse {
  /** Each open page, and the version that it was last told. */
  private readonly listeners = new Map<ServerResponse, string>();
  private readonly born = Date.now();
  private timer?: NodeJS.Timeout;

  constructor(private readonly workspace: () => Workspace<'schedule'>) {}

  version(): string {
    const workspace = this.workspace();
    const { paths, settings } = workspace;
    const live = [lockHolder(workspace) ?? [], ...runningChecks(workspace)].flat().map(({ runId }) => runId);
    const files = [
      ...[paths.settings, paths.env, paths.logs, join(paths.site, CATALOG)],
      ...MEMORY.map((name) => join(paths.memory, name)),
      ...live.flatMap((runId) => [logFolderOf(workspace, runId), logFileOf(workspace, runId)]),
    ];
    // "Today" and the next slot move on with the clock.
    const hour = wallTime(new Date(), timeZoneOf(settings)).slice(0, 13);
    return createHash('sha1')
      .update([this.born, hour, ...live, ...files.map(stampOf)].join())
      .digest('hex');
  }

  /** Server-sent events. */
  listen(response: ServerResponse): void {
    response.writeHead(200, { ...GUARDED, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    response.write('retry: 1000\n\n');
    this.listeners.set(response, '');
    this.timer ??= setInterval(() => this.beat(), EVERY_MS);
    response.once('close', () => {
      this.listeners.delete(response);
      if (this.listeners.size === 0) this.timer = void clearInterval(this.timer);
    });
    this.beat();
  }

  private beat(): void {
    const version = this.version();
    for (const [response, told] of this.listeners) {
      if (told !== version) response.write(`data: ${version}\n\n`);
      this.listeners.set(response, version);
    }
  }
}

import { mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { pino } from 'pino';
import type { Workspace } from '../config/workspace.js';
import { joined } from '../language/text.js';
import type { Emit } from '../store/events.js';
import { logFileOf } from '../store/logs.js';

/** One JSON line for each event, written at once, so that a kill loses none. */
export function logListener(workspace: Workspace, runId: string): Emit {
  const path = logFileOf(workspace, runId);
  let file: number | undefined;
  function write(line: string): void {
    try {
      if (file === undefined) mkdirSync(dirname(path), { recursive: true });
      writeSync((file ??= openSync(path, 'a')), line);
    } catch {
      // A full disk must not keep the run from reporting it.
    }
  }
  const log = pino({ base: { format: 1, runId }, level: 'debug', timestamp: pino.stdTimeFunctions.isoTime }, { write });

  return (event) => {
    const level =
      event.type === 'warning' ? 'warn' : ['detail', 'progress', 'child'].includes(event.type) ? 'debug' : 'info';
    const { type } = event;
    if (type === 'detail') log[level]({ type }, '%s', event.text);
    else if (type === 'unsent')
      log[level]({ type, why: event.why }, '%s', joined([event.message, event.why], '\n\n').en);
    else if ('text' in event) log[level]({ type, text: event.text }, '%s', event.text.en);
    else log[level](event, event.type);
  };
}

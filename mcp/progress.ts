import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import { cut, oneLine } from '../config/text.js';

/** A client may give up on a call that stays silent, so the last word is repeated this often. */
const REPEAT_MS = 5000;

export type Call = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** Says nothing to a client that did not ask for progress. */
export function progressOf({ _meta, signal, sendNotification }: Call): {
  say: (text: string) => void;
  end: () => void;
} {
  const progressToken = _meta?.progressToken;
  let [progress, message, hasEnded] = [0, '', false];
  const repeat = setInterval(() => say(message), REPEAT_MS).unref();

  function say(text: string): void {
    if (progressToken === undefined || hasEnded || signal.aborted) return;
    message = cut(oneLine(text), 200);
    repeat.refresh();
    const params = { progressToken, progress: ++progress, message };
    sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
  }
  return { say, end: () => ((hasEnded = true), clearInterval(repeat)) };
}

// Stands between a tab and a running app's server. It holds back what may not be sent, and logs the rest.
import type { BrowserContext, Request } from 'playwright';
import { harmOfOutgoing, isWrite, outgoingOf, reasonToHold, type Restraint } from '../../page/restraint.js';
import type { PageRequest, Step } from '../record/trail.js';
import type { WriteLog } from './write-log.js';

export class WriteGuard {
  /** The action under way is on a control that the settings allow. */
  isAllowed = false;
  private readonly held = new WeakSet<Request>();

  constructor(
    readonly restraint: Restraint,
    private readonly log: WriteLog,
  ) {}

  /** `isExempt` picks addresses that are not the guard's to judge. */
  async watch(context: BrowserContext, isExempt: (request: Request) => boolean): Promise<void> {
    await context.route('**', (route, request) => {
      if (isExempt(request)) return route.continue();
      const outgoing = outgoingOf(request);
      const reason = reasonToHold(outgoing, this.restraint, this.isAllowed);
      if (!reason) {
        if (isWrite(outgoing) || harmOfOutgoing(outgoing)) this.log.addWrite(outgoing);
        return route.continue();
      }
      this.held.add(request);
      this.log.addHeld(outgoing, reason);
      // A navigation that is called off leaves the page where it was.
      return route.abort(request.isNavigationRequest() ? 'aborted' : 'failed');
    });
  }

  hasHeld(request: Request): boolean {
    return this.held.has(request);
  }

  /** Moves what the probe has held back or let through from a step's notes to the log, and to its requests. */
  endStep(step: Step): void {
    this.isAllowed = false;
    for (const note of step.notes) {
      if (note.kind === 'avoided') this.log.addAvoided(note.what, note.reason);
      if (note.kind !== 'socket-message') continue;
      const { url, held, carries } = note;
      const message: PageRequest = { url, method: 'SEND', type: 'websocket', carries };
      if (held) this.log.addHeld(message, held);
      else this.log.addWrite(message);
      step.requests.push(held ? { ...message, failure: 'blocked', blocked: 'write' } : message);
    }
    step.notes = step.notes.filter(({ kind }) => kind !== 'avoided' && kind !== 'socket-message');
  }
}

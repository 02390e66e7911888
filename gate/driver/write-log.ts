// What one check did to a running app's server, and what it kept from doing.
import type { Outgoing, Reason } from '../../page/restraint.js';

const MOST_LISTED = 50;
/** A part of a path that stands for one record among many. */
const ID = /(?<=\/)(\d+|[\da-f-]{16,}|(?=[\w-]*\d)[\w-]{20,})(?=\/|$)/gi;

export interface WriteSummary {
  /** The requests that may have changed something, such as `POST /api/items`. */
  writes: { request: string; times: number }[];
  /** Controls that were not used, and requests that were held back. */
  avoided: { what: string; reason: Reason }[];
}

export class WriteLog {
  /** How many writes have reached the server since its data was last put back. */
  sinceReset = 0;
  private readonly writes = new Map<string, number>();
  private readonly avoided = new Map<string, Reason>();

  constructor(private readonly home: string) {}

  addWrite(request: Outgoing): void {
    const name = this.nameOf(request);
    this.writes.set(name, (this.writes.get(name) ?? 0) + 1);
    this.sinceReset++;
  }

  addHeld(request: Outgoing, reason: Reason): void {
    this.addAvoided(this.nameOf(request), reason);
  }

  addAvoided(what: string, reason: Reason): void {
    if (this.avoided.size < MOST_LISTED) this.avoided.set(what, reason);
  }

  summarise(): WriteSummary {
    return {
      writes: [...this.writes].map(([request, times]) => ({ request, times })),
      avoided: [...this.avoided].map(([what, reason]) => ({ what, reason })),
    };
  }

  /** Without its query, which may hold a token. */
  private nameOf({ method, url }: Outgoing): string {
    const { origin, pathname } = new URL(url);
    return `${method} ${origin === new URL(this.home).origin ? '' : origin}${pathname.replace(ID, '*')}`;
  }
}

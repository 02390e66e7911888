import type { CDPSession } from 'playwright';
import { LONGEST_ERROR } from '../record/limits.js';
import { excerpt } from '../record/text.js';
import type { LoggedError, SourcePlace } from '../record/trail.js';

const MOST_FRAMES = 8;

interface Frame {
  url?: string;
  /** Counted from 0. */
  lineNumber?: number;
  columnNumber?: number;
}

interface RemoteValue {
  value?: unknown;
  description?: string;
  subtype?: string;
  preview?: { properties: { name: string; value?: string }[] };
}

/** Collects uncaught errors, rejections and console errors, once each. */
export class ErrorLog {
  private readonly errors = new Map<number, LoggedError>();
  private lastLogId = 0;

  constructor(cdp: CDPSession) {
    cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: details }) => {
      const message = details.exception ? textOf(details.exception) : details.text;
      const frames = [...(details.stackTrace?.callFrames ?? []), details];
      this.errors.set(details.exceptionId, { kind: 'uncaught', message, ...placesOf(frames) });
    });
    // A rejection that got its handler late.
    cdp.on('Runtime.exceptionRevoked', ({ exceptionId }) => this.errors.delete(exceptionId));
    cdp.on('Runtime.consoleAPICalled', ({ type, args, stackTrace }) => {
      if (type !== 'error' && type !== 'warning' && type !== 'assert') return;
      const kind = type === 'warning' ? 'console-warning' : 'console-error';
      this.log({ kind, message: args.map(textOf).join(' '), ...placesOf(stackTrace?.callFrames ?? []) });
    });
    cdp.on('Log.entryAdded', ({ entry }) => {
      if (entry.level !== 'error' || entry.source === 'network') return;
      // The browser's own complaints, such as a bad SVG attribute, are not the page's console.error.
      const kind = entry.source === 'worker' ? 'console-error' : 'console-warning';
      // The probe reports a worker's uncaught errors.
      if (!entry.text.startsWith('Uncaught'))
        this.log({ kind, message: entry.text.slice(0, LONGEST_ERROR), ...placesOf([entry]) });
    });
  }

  take(): LoggedError[] {
    const unique = new Map([...this.errors.values()].map((error) => [error.kind + error.message, error]));
    this.errors.clear();
    return [...unique.values()].slice(0, 20).map((error) => ({ ...error, message: excerpt(error.message, 300) }));
  }

  private log(error: LoggedError): void {
    if (this.errors.size < 500) this.errors.set(--this.lastLogId, error);
  }
}

export function placesOf(frames: readonly Frame[]): { place?: SourcePlace; callers: SourcePlace[] } {
  const [place, ...callers] = frames
    .flatMap(({ url, lineNumber = 0, columnNumber: column = 0 }) =>
      url?.startsWith('http') ? { url, line: lineNumber + 1, column } : [],
    )
    .slice(0, MOST_FRAMES);
  return { place, callers };
}

function textOf({ value, description, subtype, preview }: RemoteValue): string {
  const text = (description ?? String(value)).slice(0, LONGEST_ERROR);
  if (description === undefined) return text;
  if (subtype === 'error' || !preview) return text.split(/\n\s+at /)[0] ?? text;
  return `${text} {${preview.properties.map((property) => `${property.name}: ${property.value}`).join(', ')}}`;
}

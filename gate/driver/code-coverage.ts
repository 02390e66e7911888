import type { CDPSession } from 'playwright';
import type { RanFunction } from '../record/trail.js';

interface Range {
  startOffset: number;
  endOffset: number;
  count: number;
}

/** With counts, V8 still optimises the page's code. */
const BLOCK_COUNTS = { callCount: true, detailed: true };

/** Past so many functions in one count, each count takes longer than the action that it is for. */
const COSTLY = 250;

export interface CodeRun {
  /** Absent when nothing is counted. */
  functions?: RanFunction[];
  /** Stretches of code that had not run before. */
  fresh: number;
  /** Blocks run in all: a measure of effort that does not depend on the machine. */
  work: number;
}

export interface CodeWatch {
  /** Call before each visit. Without the debugger, the browser keeps what it has compiled from one visit to the next. */
  prepare(isWatched: boolean): Promise<void>;
  isOn(): boolean;
  /** Tells what ran since it was last called. */
  take(): Promise<CodeRun>;
}

/** Which parts of the page's scripts have run, over all its visits. Scripts are known by a hash of their text. */
export class CodeCoverage {
  readonly scripts = new Map<string, string>();
  /** Counting makes a tight loop many times slower. Turning it off holds from the next visit on. */
  isCounting = true;
  /** The page runs so much code, as a framework does, that it is counted only where an experiment needs that. */
  isCostly = false;
  /** `isCostly` is not to change any more, since tabs that work side by side all go by it. */
  isCostSettled = false;
  private readonly covered = new Map<string, Uint8Array>();
  /** An inline script begins somewhere within its document. */
  private readonly starts = new Map<string, [line: number, column: number]>();

  /** The share of the scripts' characters, or undefined if there are none or they were not counted. */
  get share(): number | undefined {
    let [ran, all] = [0, 0];
    for (const marks of this.covered.values()) {
      all += marks.length;
      for (const mark of marks) ran += mark;
    }
    return all === 0 || this.isCostly ? undefined : ran / all;
  }

  /** A place in a script, as the debugger counts it. */
  locate(script: string, offset: number): { lineNumber: number; columnNumber: number } {
    const [line, column] = this.starts.get(script) ?? [0, 0];
    const lines = (this.scripts.get(script) ?? '').slice(0, offset).split('\n');
    return {
      lineNumber: line + lines.length - 1,
      columnNumber: (lines.length === 1 ? column : 0) + (lines.at(-1)?.length ?? 0),
    };
  }

  /** Starts to follow a tab. */
  async follow(cdp: CDPSession): Promise<CodeWatch> {
    const hashes = new Map<string, string>();
    cdp.on('Debugger.scriptParsed', ({ scriptId, url, hash, length = 0, startLine, startColumn, stackTrace }) => {
      // What the page hands to eval() has no address, but a caller that has.
      if (!/^(http|blob:|data:)/.test(url || (stackTrace?.callFrames[0]?.url ?? ''))) return;
      hashes.set(scriptId, hash);
      if (this.starts.has(hash)) return;
      this.starts.set(hash, [startLine, startColumn]);
      if (url) this.covered.set(hash, new Uint8Array(length));
      cdp.send('Debugger.getScriptSource', { scriptId }).then(
        ({ scriptSource }) => this.scripts.set(hash, scriptSource),
        () => this.starts.delete(hash) && this.covered.delete(hash),
      );
    });
    let [isOn, isCounted] = [false, false];
    const prepare = async (on: boolean): Promise<void> => {
      // V8 keeps every script that ran while it counts, and goes through them all each time it is asked.
      const calls: unknown[] = [isCounted && cdp.send('Profiler.stopPreciseCoverage')];
      if (on !== isOn) calls.push(cdp.send(on ? 'Debugger.enable' : 'Debugger.disable'));
      // Or a `debugger` statement would stop the page.
      if (on && !isOn) calls.push(cdp.send('Debugger.setBreakpointsActive', { active: false }));
      [isOn, isCounted] = [on, on && this.isCounting];
      if (isCounted) calls.push(cdp.send('Profiler.startPreciseCoverage', BLOCK_COUNTS));
      await Promise.all(calls);
    };
    await cdp.send('Profiler.enable');
    const take = async (): Promise<CodeRun> => {
      if (!isCounted) return { fresh: 0, work: 0 };
      const run: Required<CodeRun> = { functions: [], fresh: 0, work: 0 };
      for (const { scriptId, functions } of (await cdp.send('Profiler.takePreciseCoverage')).result) {
        const script = hashes.get(scriptId);
        if (script === undefined) continue;
        run.fresh += this.mark(
          script,
          functions.flatMap(({ ranges }) => ranges),
        );
        for (const { functionName: name, ranges } of functions) {
          const [whole] = ranges;
          if (!whole) continue;
          if (ranges.every(({ count }) => count === 0)) {
            // A callback that was never called is a part of its function that did not run.
            const outer = run.functions.findLast((one) => one.script === script && one.end >= whole.endOffset);
            if (outer && outer.start <= whole.startOffset) outer.skipped.push([whole.startOffset, whole.endOffset]);
            continue;
          }
          const skipped = ranges.slice(1).filter(({ count }) => count === 0);
          const work = ranges.reduce((sum, { count }) => sum + count, 0);
          run.work += work;
          run.functions.push({
            script,
            name,
            work,
            start: whole.startOffset,
            end: whole.endOffset,
            skipped: skipped.map(({ startOffset, endOffset }) => [startOffset, endOffset]),
          });
        }
      }
      this.isCostly ||= !this.isCostSettled && run.functions.length > COSTLY;
      return run;
    };
    return { prepare, isOn: () => isOn, take };
  }

  private mark(script: string, ranges: Range[]): number {
    const marks = this.covered.get(script);
    const fresh = ranStretches(ranges).filter(([start, end]) => marks?.subarray(start, end).includes(0));
    for (const [start, end] of fresh) marks?.fill(1, start, end);
    return fresh.length;
  }
}

/** V8's ranges nest, and the innermost one tells whether a character ran. */
export function ranStretches(ranges: readonly Range[]): [number, number][] {
  const stretches: [number, number][] = [];
  const open: Range[] = [];
  let position = 0;
  const moveTo = (offset: number): void => {
    if (offset > position && open.at(-1)?.count) stretches.push([position, offset]);
    position = Math.max(position, offset);
  };
  const closeUpTo = (offset: number): void => {
    for (let inner = open.at(-1); inner && inner.endOffset <= offset; inner = open.at(-1)) {
      moveTo(inner.endOffset);
      open.pop();
    }
  };
  for (const range of ranges.toSorted((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset)) {
    closeUpTo(range.startOffset);
    moveTo(range.startOffset);
    open.push(range);
  }
  closeUpTo(Infinity);
  return stretches;
}

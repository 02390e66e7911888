// Has the page tell what it compares, through breakpoints whose condition takes a note and never stops it.
import type { Comparison } from '../source/comparisons.js';
import { PROBE_NAME } from '../record/protocol.js';
import type { CodeCoverage } from './code-coverage.js';
import type { Tab } from './tab.js';

const MOST_BREAKPOINTS = 40;

/** Holds across reloads. Returns what ends it. */
export async function watchComparisons(
  { cdp, codeWatch }: Tab,
  code: CodeCoverage,
  comparisons: readonly Comparison[],
): Promise<() => Promise<unknown>> {
  // The tab may be new, or its debugger turned off since the last game.
  if (!codeWatch.isOn()) await codeWatch.prepare(true);
  const byStatement = new Map<string, Comparison[]>();
  for (const one of comparisons) {
    const statement = `${one.script} ${one.offset}`;
    byStatement.set(statement, [...(byStatement.get(statement) ?? []), one]);
  }
  const breakpoints = await Promise.all(
    [...byStatement.values()].slice(0, MOST_BREAKPOINTS).flatMap((together) => {
      const readers = new Set(together.map(({ sides }) => `() => [(${sides[0]}), (${sides[1]})]`));
      const condition = `${PROBE_NAME}.compared(${[...readers].join()})`;
      return together
        .slice(0, 1)
        .map(({ script, offset }) =>
          cdp.send('Debugger.setBreakpointByUrl', { scriptHash: script, ...code.locate(script, offset), condition }),
        );
    }),
  );
  await cdp.send('Debugger.setBreakpointsActive', { active: true });
  // A tab that has been closed in the meantime has none left.
  return () =>
    Promise.allSettled([
      ...breakpoints.map(({ breakpointId }) => cdp.send('Debugger.removeBreakpoint', { breakpointId })),
      cdp.send('Debugger.setBreakpointsActive', { active: false }),
    ]);
}

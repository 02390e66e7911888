import { readClick, type Reading } from '../../code/reading.js';
import type { Exploration, RanFunction, Step } from '../../record/trail.js';
import { BOARD, peersOf, type Control, type View } from '../../record/view.js';

/** All that is known of a control that has never had an effect. */
export interface Silence {
  control: Control;
  view: View;
  /** The clicks of it whose code is known. */
  clicks: Step[];
  /** What that code did, over all of them. */
  code: Reading;
  /** The controls that had an effect. */
  working: Control[];
  exploration: Exploration;
}

/** Says why the control could not have had one, if it can tell. */
export type Reason = (silence: Silence) => string | false | undefined;

export function readClicks(clicks: readonly Step[], { scripts }: Exploration): Reading {
  const readings = clicks.map(({ ran = [] }) => readClick(ran, scripts));
  const ever = (what: keyof Reading): boolean => readings.some((reading) => reading[what]);
  return {
    writes: ever('writes'),
    paints: ever('paints'),
    waitsForState: ever('waitsForState'),
    picksByTarget: ever('picksByTarget'),
  };
}

export function ranIn(clicks: readonly Step[]): RanFunction[] {
  return clicks.flatMap(({ ran = [] }) => ran);
}

export function textOfCode({ clicks, exploration }: Silence): string {
  return ranIn(clicks)
    .map(({ script, start, end }) => exploration.scripts.get(script)?.slice(start, end))
    .join('\n');
}

/** There, a click may be an illegal move. */
export function isOnBoard(control: Control, view: View): boolean {
  return peersOf(control, view).length >= BOARD;
}

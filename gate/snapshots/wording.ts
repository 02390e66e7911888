// What is said of a review. A message stays the same while its change does, so that a watch knows it again.
import { say } from '../../language/say.js';
import { type Text } from '../../language/text.js';
import { textsIn } from '../../language/translations.js';
import { nameElement } from '../record/describe.js';
import { TALLEST_PICTURE } from '../record/still.js';
import { MOST_SCREENS, type Snapshot } from './manifest.js';
import type { Change } from './review.js';

export function snapshotOf({ old, now }: Change): Snapshot {
  return now ? now.snapshot : old.snapshot;
}

export function describeChange(change: Change): Text {
  const where = describePlace(snapshotOf(change));
  if (change.kind === 'gone') return say.snapshots.screenLost(where);
  if (change.kind === 'new') return say.snapshots.screenNew(where);
  const thing = change.element ? nameElement(change.element) : say.snapshots.theScreen;
  return say.snapshots.looksDifferent(thing, where);
}

export function describePlace(snapshot: Snapshot): Text {
  const { device, steps } = snapshot;
  const last = steps.length > 1 ? textsIn(snapshot, 'steps').at(-1) : undefined;
  return say.snapshots.where(say.actions.devices[device], last);
}

export function describeForeign(mismatch: Text, differs: boolean): Text {
  return differs ? say.snapshots.mismatchAndDifferent(mismatch) : say.snapshots.mismatchButSame(mismatch);
}

export function describeBorrowed(name: string): Text {
  return say.snapshots.borrowed(name);
}

export function describeUnsteady(snapshot: Snapshot): Text {
  const where = describePlace(snapshot);
  return say.snapshots.mostlyVolatile(where);
}

export const GAPS = {
  time: say.snapshots.comparisonTimedOut,
  room: say.snapshots.tooManyScreens(MOST_SCREENS),
  height: say.snapshots.tooTall(TALLEST_PICTURE),
  blank: say.snapshots.nothingShown,
} satisfies Record<string, Text>;

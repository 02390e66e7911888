import type ts from 'typescript';
import type { Target } from './assertion.js';
import type { Value } from './chain.js';

/** A syntax tree with layout, types and timing left out. Two specs of one shape do and check the same things. */
export interface Shape {
  label: string;
  children: Shape[];
  node: ts.Node;
  /** Its children are statements or members, among which some may come and go. */
  isList?: boolean;
  /** Decided last, when it is known which names are in use. */
  mayBeAdded?: () => boolean;
  mayBeRemoved?: () => boolean;
  /** The sleeps that come just before this statement. */
  sleeps?: Value[];
  slot?: Slot;
  claim?: Claim;
}

/** The one thing that may differ between two shapes: how an element is found. */
export interface Slot extends Target {
  /** `other` is a use that the guard cannot follow. */
  use: 'action' | 'assertion' | 'read' | 'other';
  claim?: Claim;
}

/** What an assertion says of its subject. */
export interface Claim {
  matcher: string;
  isNegated: boolean;
  manner: string;
  expected: (Value | undefined)[];
  /** False for a wait for an element, which Playwright does not report as an assertion. */
  isExpect: boolean;
}

/** It holds just as well if the locator finds nothing, or the wrong thing. */
export function isAbsence(claim: Claim | undefined): boolean {
  const [first] = claim?.expected ?? [];
  const isOff = ['visible', 'attached'].some((key) => first?.fields?.[key]?.constant === false);
  return (
    claim !== undefined &&
    !/^toBe(Checked|Enabled|Disabled|Editable)$/.test(claim.matcher) &&
    (claim.isNegated || isOff || (claim.matcher === 'toHaveCount' && first?.constant === 0) || first?.source === '[]')
  );
}

export function shapesIn(shape: Shape): Shape[] {
  return [shape, ...shape.children.flatMap(shapesIn)];
}

export interface Place {
  file: string;
  line: number;
  lastLine: number;
  code: string;
}

export function placeOf(node: ts.Node): Place {
  const file = node.getSourceFile();
  const [line = 0, lastLine = 0] = [node.getStart(), node.end].map(
    (at) => file.getLineAndCharacterOfPosition(at).line + 1,
  );
  return { file: file.fileName, line, lastLine, code: node.getText().replace(/\s*\n\s*/g, ' ') };
}

// One element of an app's screen. A platform's reader makes it, and the passes in tree.ts complete it.
import { isControl } from '../../inspector/roles.js';
import type { Box, State, UiNode } from '../node.js';
import type { SourceElement } from './source.js';

/** How a platform's driver finds an element again. */
export interface Handle {
  /** The attribute that the strategy `accessibility id` compares. */
  accessibilityId: string;
  /** Attributes that say which element it is, and where. */
  marks: string[];
}

export interface Reader {
  fits(root: SourceElement): boolean;
  read(root: SourceElement): { root: NativeNode; isPartial?: boolean };
  handle: Handle;
}

type Facts = Partial<Pick<NativeNode, 'role' | 'name' | 'hints' | 'ids' | 'text' | 'value' | 'box'>> &
  Partial<Pick<NativeNode, 'isVisible' | 'isSolid' | 'order'>>;

export class NativeNode implements UiNode {
  ref = '';
  parent: NativeNode | undefined;
  children: NativeNode[] = [];
  role = 'generic';
  name = '';
  hints: string[] = [];
  ids: string[] = [];
  text = '';
  value = '';
  box: Box = NOWHERE;
  readonly flow = 'block';
  template = '';
  labels?: NativeNode[];
  coveredBy?: NativeNode;
  /** In the platform's own opinion. iOS also denies it of what is only covered. */
  isVisible = true;
  /** A touch on it goes no further. */
  isSolid = false;
  /** Where it is drawn among its siblings, from 1. It is 0 if the source does not say. */
  order = 0;
  private readonly states = new Set<State>();

  /** A box that only groups others has no `source`. */
  constructor(
    readonly source: SourceElement | undefined,
    facts: Facts,
    children: NativeNode[],
  ) {
    Object.assign(this, facts);
    this.adopt(children);
  }

  adopt(children: NativeNode[]): void {
    this.children = children;
    for (const child of children) child.parent = this;
  }

  mark(states: Partial<Record<State, boolean>>): this {
    for (const [state, holds] of Object.entries(states)) this.states[holds ? 'add' : 'delete'](state as State);
    return this;
  }

  is(state: State): boolean {
    return this.states.has(state);
  }

  cover(): NativeNode | undefined {
    return this.coveredBy;
  }

  /** Itself and all within it, in reading order. */
  all(nodes: NativeNode[] = []): NativeNode[] {
    nodes.push(this);
    for (const child of this.children) child.all(nodes);
    return nodes;
  }

  /** Whether it passes the test, or anything within it does. */
  has(test: (node: NativeNode) => boolean): boolean {
    return test(this) || this.children.some((child) => child.has(test));
  }

  /** Itself or the nearest around it that passes the test. */
  closest(test: (node: NativeNode) => boolean): NativeNode | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }
}

/** The box of an element whose source gives none, as a toast's does not. */
export const NOWHERE: Box = Object.freeze({ x: 0, y: 0, width: 0, height: 0 });

/** Words that are no part of a control. */
export function isProse(node: NativeNode): boolean {
  return node.text.trim() !== '' && !node.closest(isControl);
}

// The shape of an expression.
import ts from 'typescript';
import { ACTS, AWAITS_EVENT, INSPECTS, MATCHERS, NAVIGATES, READS, TIMING_OPTIONS } from './api.js';
import { assertionIn, targetedCall, type Assertion } from './assertion.js';
import { isPath } from './declarations.js';
import { bare, descendantsOf, isReference, isUse, methodCall, type Args } from './names.js';
import type { Claim, Shape, Slot } from './shape.js';
import type { Values } from './values.js';

export const DEEPEST_HELPER = 3;

export interface Shaping {
  values: Values;
  args: Args;
  /** How many helpers have been entered. */
  depth: number;
  /** Definitions that something refers to in a way that the guard does not follow. They may not change. */
  pinned: Set<ts.Node>;
  shapeOf: (node: ts.Node, shaping: Shaping) => Shape;
  /** The original has it nowhere, so it cannot take the place of anything. */
  isNewName: (name: string) => boolean;
}

/** Undefined for an expression whose shape is just its syntax. */
export function expressionShape(node: ts.Expression, shaping: Shaping): Shape | undefined {
  const { values, args } = shaping;
  if (ts.isIdentifier(node) && !isUse(node)) return { label: node.text, children: [], node };
  if (ts.isAwaitExpression(node))
    return { label: 'await', children: [shaping.shapeOf(node.expression, shaping)], node };
  const constant = values.constantOf(node, args);
  if (constant !== undefined) {
    // As in page['total'], or a helper that takes the name of a member.
    if (typeof constant === 'string')
      for (const member of values.names.membersNamed(constant)) shaping.pinned.add(member);
    return { label: `${typeof constant} ${String(constant)}`, children: [], node };
  }
  const chains = values.chainsOf(node, args);
  if (chains.length > 0) return slotShape({ chains, call: node, code: node.getText(), use: 'other' });
  const given = values.argumentFor(node, args);
  if (given) return shaping.shapeOf(given.node, { ...shaping, args: given.args });
  if (isReference(node)) pin(node, shaping);
  if (ts.isIdentifier(node)) return { label: values.names.importOf(node) ?? node.text, children: [], node };
  return ts.isCallExpression(node) ? callShape(node, shaping) : undefined;
}

/** A name that stays a name may stand for anything that is defined inside its value. */
export function pin(node: ts.Expression, { values, pinned }: Pick<Shaping, 'values' | 'pinned'>): void {
  const isTakenApart = ts.isPropertyAccessExpression(node.parent) && node.parent.expression === node;
  for (const definition of isReference(node) ? values.names.definitionsOf(node) : []) {
    pinned.add(definition);
    const value = (definition as ts.VariableDeclaration).initializer;
    if (value && !isTakenApart && ts.isObjectLiteralExpression(bare(value)))
      for (const inner of descendantsOf(value)) pinned.add(inner);
  }
}

function slotShape(slot: Slot): Shape {
  return { label: 'locator', children: [], node: slot.call, slot };
}

function callShape(node: ts.CallExpression, shaping: Shaping): Shape {
  const { values, args, shapeOf } = shaping;
  const assertion = assertionIn(node, values, args);
  if (assertion) return assertionShape(node, assertion, shaping);
  const method = methodCall(node)?.method ?? '';
  const targeted = [ACTS, READS, INSPECTS].some((known) => known.has(method))
    ? targetedCall(node, values, args)
    : undefined;
  if (targeted) {
    const slot = slotShape({ ...targeted.target, use: ACTS.has(method) ? 'action' : 'read' });
    return { label: `.${method}`, children: [slot, ...withoutTiming(targeted.rest, shaping)], node };
  }
  const callee = shapeOf(node.expression, shaping);
  const isTimed = [ACTS, NAVIGATES, AWAITS_EVENT].some((known) => known.has(method));
  if (isTimed) return { label: 'call', children: [callee, ...withoutTiming(node.arguments, shaping)], node };
  return { label: 'call', children: [callee, ...argumentShapes(node, shaping)], node };
}

/** A locator or a text that is handed to a helper counts as whatever the helper does with it. */
function argumentShapes(node: ts.CallExpression, shaping: Shaping): Shape[] {
  const { values, args, depth, shapeOf } = shaping;
  const [helper, ...rivals] =
    depth < DEEPEST_HELPER && isPath(bare(node.expression)) ? values.calleesOf(node, args) : [];
  const isFollowed = (arg: ts.Expression) =>
    rivals.length === 0 &&
    [...(helper?.args.values() ?? [])].some((bound) => bound.node === arg) &&
    (typeof values.constantOf(arg, args) === 'string' || values.chainsOf(arg, args).length > 0);
  const kept = node.arguments.map((arg) =>
    isFollowed(arg) ? { label: 'followed', children: [], node: arg } : shapeOf(arg, shaping),
  );
  if (!helper?.callee.body || !node.arguments.some(isFollowed)) return kept;
  const inner = { ...shaping, args: helper.args, depth: depth + 1 };
  const defaults = helper.callee.parameters.flatMap(({ initializer }) => initializer ?? []);
  return [...kept, ...[...defaults, helper.callee.body].map((part) => shapeOf(part, inner))];
}

function assertionShape(node: ts.Node, assertion: Assertion, shaping: Shaping): Shape {
  const { values, args, shapeOf } = shaping;
  const { matcher, isNegated, target, subject, expect, extras, isReadOnce } = assertion;
  const hasOptions = MATCHERS.has(matcher) || matcher === 'toPass';
  const expected = hasOptions
    ? withoutTiming(assertion.expected, shaping)
    : assertion.expected.map((one) => shapeOf(one, shaping));
  const claim: Claim = {
    ...{ matcher, isNegated, manner: assertion.manner.join('.'), isExpect: expect !== undefined },
    expected: assertion.expected.map((one) => values.valueOf(one, args)),
  };
  const origin = expect && ts.isIdentifier(expect) ? originOf(expect, shaping) : 'imported';
  const children = [
    target ? slotShape({ ...target, use: 'assertion', claim }) : shapeOf(subject, shaping),
    { label: 'expected', children: expected, node },
    // A message says nothing about the app, but the code that makes it could do anything.
    ...extras.filter((extra) => !values.valueOf(extra, args)).map((extra) => shapeOf(extra, shaping)),
  ];
  const shape = { label: `assertion of ${origin}`, children, node, claim };
  return isReadOnce && !ts.isAwaitExpression(node.parent) ? { label: 'await', children: [shape], node } : shape;
}

/** Where `expect` comes from cannot change, since a fix may import nothing new but Playwright's own. */
function originOf(expect: ts.Identifier, shaping: Shaping): string {
  pin(expect, shaping);
  return shaping.values.names.importOf(expect)?.endsWith('#expect') ? 'imported' : 'something else';
}

function withoutTiming(given: readonly ts.Expression[], shaping: Shaping): Shape[] {
  return given.flatMap((arg, index) => {
    const options = bare(arg);
    const isLast = index === given.length - 1;
    // Only an object that holds nothing but timing has fields behind its name.
    if (
      isLast &&
      isReference(options) &&
      !shaping.values.argumentFor(options, shaping.args) &&
      shaping.values.valueOf(options, shaping.args)?.fields
    )
      return [];
    if (!isLast || !ts.isObjectLiteralExpression(options)) return [shaping.shapeOf(arg, shaping)];
    const kept = options.properties.filter((property) => !isTiming(property, shaping));
    return kept.length > 0
      ? [{ label: 'options', children: kept.map((one) => shaping.shapeOf(one, shaping)), node: arg }]
      : [];
  });
}

export function isTiming(property: ts.ObjectLiteralElementLike, { values, args }: Shaping): boolean {
  const value = ts.isPropertyAssignment(property)
    ? property.initializer
    : ts.isShorthandPropertyAssignment(property) && property.name;
  return Boolean(value && TIMING_OPTIONS.has(property.name?.getText() ?? '') && values.valueOf(value, args));
}

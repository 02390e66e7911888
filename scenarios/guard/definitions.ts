// The shape of a variable, a function or a member, and whether it may come and go.
import ts from 'typescript';
import { expectBehind } from './assertion.js';
import { functionIn, initializerOf, isEmptyDeclaration } from './declarations.js';
import type { Shaping } from './expressions.js';
import { bare, descendantsOf, isArgument, isAssignment } from './names.js';
import type { Shape } from './shape.js';
import { isWaitingHelper } from './waits.js';

/** A constant or a locator counts where it is used. Its definition may then come, go and change. */
export function definitionShape(node: ts.Node, shaping: Shaping): Shape {
  const { values, args, pinned, shapeOf } = shaping;
  const shape = isAssignment(node)
    ? { label: `${node.left.getText()} =`, children: [shapeOf(node.right, shaping)], node }
    : shapeOf(node, shaping);
  const callee = ts.isGetAccessor(node) ? node : functionIn(node);
  const value = callee ? values.resultOf(callee) : initializerOf(node);
  const { name } = node as ts.NamedDeclaration;
  const isLocator = value !== undefined && values.chainsOf(value, args).length > 0;
  const isData = !callee && !isAssignment(node) && value !== undefined && isConstantData(value, shaping);
  const isPlain =
    (!name || ts.isIdentifier(name) || ts.isPrivateIdentifier(name) || ts.isStringLiteral(name)) &&
    !descendantsOf(node).some(ts.isDecorator);
  if (isPlain && isWaitingHelper(node, shaping)) return { ...shape, mayBeAdded: () => true };
  const isPatientExpect = ts.isVariableDeclaration(node) && expectBehind(node, values) !== undefined;
  if (!isPlain || !(isLocator || isData || isPatientExpect || isEmptyDeclaration(node))) return shape;
  if (ts.isObjectLiteralExpression(node.parent) && (isArgument(node.parent) || (!isLocator && !isInVariable(node))))
    return shape;

  const isFree = () => !pinned.has(node);
  const isUsedHere = () => descendantsOf(node).some((part) => values.inlined.has(part));
  // One that this spec does not use may serve others, which are not being run.
  const isIdle = () => isEmptyDeclaration(node) || !isShared(node);
  const holdsOthers = value !== undefined && ts.isObjectLiteralExpression(bare(value));
  return { ...shape, mayBeAdded: isFree, mayBeRemoved: () => isFree() && !holdsOthers && (isUsedHere() || isIdle()) };
}

function isConstantData(value: ts.Expression, shaping: Shaping): boolean {
  const node = bare(value);
  if (!ts.isObjectLiteralExpression(node)) return shaping.values.constantOf(node, shaping.args) !== undefined;
  return node.properties.every(
    (one) =>
      ts.isPropertyAssignment(one) && !ts.isComputedPropertyName(one.name) && isConstantData(one.initializer, shaping),
  );
}

function isInVariable(member: ts.Node): boolean {
  const outer = ts.findAncestor(
    member,
    (node) => !ts.isPropertyAssignment(node) && !ts.isObjectLiteralExpression(node) && !ts.isAsExpression(node),
  );
  return outer !== undefined && (ts.isVariableDeclaration(outer) || ts.isPropertyDeclaration(outer));
}

export function isShared(node: ts.Node): boolean {
  const isLocal = ts.isVariableDeclaration(node) || ts.isFunctionDeclaration(node);
  return !isLocal || Boolean(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export);
}

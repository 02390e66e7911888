// The ways to wait that a fix may add. None of them can do anything to the page.
import ts from 'typescript';
import { AWAITS_EVENT, PAUSES } from './api.js';
import { functionIn, isPath } from './declarations.js';
import { DEEPEST_HELPER, isTiming, type Shaping } from './expressions.js';
import { bare, descendantsOf, isReference, methodCall, unawaited } from './names.js';

const READING_METHODS = new Set(
  `url ok status method request includes startsWith endsWith trim toLowerCase test querySelector querySelectorAll
  getElementById getAttribute hasAttribute contains matches checkVisibility getComputedStyle getItem`.split(/\s+/),
);
const READING_FUNCTIONS = /^(Number|String|Boolean|parseInt|parseFloat|getComputedStyle)$/;
const READING_SYNTAX = new Set(
  `Block ReturnStatement VariableStatement VariableDeclarationList PropertyAccessExpression ElementAccessExpression
  ParenthesizedExpression NonNullExpression AsExpression TypeReference UnionType LiteralType ConditionalExpression
  TypeOfExpression`
    .split(/\s+/)
    .map((name) => ts.SyntaxKind[name as keyof typeof ts.SyntaxKind]),
);
/** JavaScript calls these unasked. */
const IMPLICIT = /^(then|toString|valueOf|toJSON)$/;

/** It only lets time pass, allows more of it, or prints. */
export function isPause(node: ts.Expression, shaping: Shaping): boolean {
  if (ts.isNewExpression(node)) return isSleep(node, shaping);
  const call = methodCall(node);
  if (!call) return false;
  const name = `${call.receiver.getText()}.${call.method}`;
  const parts = name === 'test.info().setTimeout' ? call.args : [call.receiver, ...call.args];
  if (!parts.every((one) => shaping.values.valueOf(one, shaping.args))) return false;
  const isOnlyTiming = (arg: ts.Expression) =>
    ts.isObjectLiteralExpression(arg) && arg.properties.every((one) => isTiming(one, shaping));
  return (
    (PAUSES.has(call.method) && shaping.values.names.membersNamed(call.method).length === 0) ||
    /^(test|testInfo|test\.info\(\))\.(setTimeout|slow)$|^console\.log$/.test(name) ||
    (/^test\.(use|describe\.configure)$/.test(name) && call.args.every(isOnlyTiming))
  );
}

/** `new Promise((resolve) => setTimeout(resolve, 500))` */
function isSleep(node: ts.NewExpression, { values }: Shaping): boolean {
  const form = /^newPromise(?:<void>)?\(\(?(\w+)\)?=>\{?setTimeout\(\1,[\w.]+\);?\}?,?\)$/;
  const isGlobal = (name: ts.Node) =>
    !ts.isIdentifier(name) ||
    !/^(Promise|setTimeout)$/.test(name.text) ||
    values.names.definitionsOf(name).length === 0;
  return form.test(node.getText().replace(/\s/g, '')) && descendantsOf(node).every(isGlobal);
}

/** It waits for an address, a response or a condition, which is tested by code that only reads. */
export function awaitsEvent(node: ts.Expression, shaping: Shaping): boolean {
  const call = methodCall(unawaited(node));
  if (!call || !AWAITS_EVENT.has(call.method) || !isPath(call.receiver)) return false;
  return call.args.every((arg, index) => {
    if (ts.isArrowFunction(arg))
      return descendantsOf(arg)
        .slice(1)
        .every((part) => onlyReads(part, shaping));
    // waitForFunction would run a text as code.
    return (index > 0 || call.method !== 'waitForFunction') && shaping.values.valueOf(arg, shaping.args);
  });
}

function onlyReads(part: ts.Node, { values }: Shaping): boolean {
  if (ts.isCallExpression(part)) {
    const callee = part.expression;
    if (ts.isPropertyAccessExpression(callee)) return READING_METHODS.has(callee.name.text);
    return (
      ts.isIdentifier(callee) && READING_FUNCTIONS.test(callee.text) && values.names.definitionsOf(callee).length === 0
    );
  }
  if (ts.isBinaryExpression(part)) return /^([=!]==?|&&|\|\||\?\?|[<>]=?)$/.test(part.operatorToken.getText());
  if (ts.isPrefixUnaryExpression(part)) return part.operator === ts.SyntaxKind.ExclamationToken;
  if (ts.isParameter(part) || ts.isVariableDeclaration(part)) return ts.isIdentifier(part.name);
  return ts.isToken(part) || READING_SYNTAX.has(part.kind);
}

/** A new function, or a new method of a class, with nothing in it that a fix could not have written in place. */
export function isWaitingHelper(definition: ts.Node, shaping: Shaping): boolean {
  const helper = ts.isObjectLiteralExpression(definition.parent) ? undefined : functionIn(definition);
  const { name } = definition as ts.NamedDeclaration;
  if (!helper?.body || !name || !ts.isIdentifier(name) || shaping.depth >= DEEPEST_HELPER) return false;
  if (!shaping.isNewName(name.text) || IMPLICIT.test(name.text) || !ts.isBlock(helper.body)) return false;
  const isPlain = ({ name: parameter, initializer }: ts.ParameterDeclaration) =>
    ts.isIdentifier(parameter) && (!initializer || shaping.values.valueOf(initializer, shaping.args));
  const { children } = shaping.shapeOf(helper.body, { ...shaping, depth: shaping.depth + 1 });
  return helper.parameters.every(isPlain) && children.every(({ mayBeAdded }) => mayBeAdded?.());
}

export function callsWaitingHelper(node: ts.Expression, shaping: Shaping): boolean {
  if (!ts.isCallExpression(node)) return false;
  const callee = bare(node.expression);
  if (!isReference(callee) || !isPath(callee)) return false;
  const { names } = shaping.values;
  // A method that only shares its name with a helper is not that helper.
  const definitions = names.isDeclared(callee) ? names.definitionsOf(callee) : [];
  return (
    definitions.length > 0 &&
    definitions.every((one) => isWaitingHelper(one, shaping)) &&
    node.arguments.every((arg) => shaping.values.valueOf(arg, shaping.args))
  );
}

// The shape of a file: which statements and members must stay, and which may come and go.
import ts from 'typescript';
import { AWAITS_EVENT, MATCHERS, PAUSES } from './api.js';
import { assertionIn, readJustBefore } from './assertion.js';
import { expressionShape, isTiming, pin, type Shaping } from './expressions.js';
import {
  assignedMember,
  bare,
  descendantsOf,
  isArgument,
  isAssignment,
  methodCall,
  NO_ARGS,
  unawaited,
  type Names,
} from './names.js';
import { shapesIn, type Shape } from './shape.js';
import { functionIn, initializerOf, isEmptyDeclaration, isPath, sourceOf, Values } from './values.js';

/** Any other fixture may do things just by being named. */
const IDLE_FIXTURES = ['page', 'context', 'browser', 'browserName', 'request', 'baseURL'];
const READS_RESPONSE = /^(url|ok|status|method|request|includes|startsWith|endsWith)$/;
const always = () => true;

/** The shape of each file, by its path. */
export function shapesOf(names: Names): Map<string, Shape> {
  const shaping: Shaping = { values: new Values(names), args: NO_ARGS, depth: 0, pinned: new Set(), shapeOf };
  const shapes = new Map(names.files.map((file) => [file.fileName, shapeOf(file, shaping)]));
  for (const { node } of shaping.values.unresolved) pin(node, shaping);
  return shapes;
}

function shapeOf(written: ts.Node, shaping: Shaping): Shape {
  const node = ts.isExpression(written) ? bare(written) : written;
  const special = ts.isExpression(node) && expressionShape(node, shaping);
  if (special) return special;
  const list = (children: Shape[]): Shape => ({ label: 'list', isList: true, children, node });
  if (ts.isSourceFile(node) || ts.isBlock(node)) return list(blockShapes(node.statements, shaping));
  if (ts.isObjectLiteralExpression(node))
    return list(node.properties.map((member) => definitionShape(member, shaping)));
  if (ts.isBindingElement(node))
    for (const member of shaping.values.names.membersNamed((node.propertyName ?? node.name).getText()))
      shaping.pinned.add(member);

  const children: Shape[] = [];
  ts.forEachChild(node, (child) => {
    if (isOnlyType(child) || isIdleFixture(child, shaping) || (ts.isClassElement(child) && ts.isClassLike(node)))
      return;
    // `if (a) b;` is `if (a) { b; }`.
    const isBody = ts.isStatement(child) && !ts.isBlock(child);
    children.push(isBody ? list(blockShapes([child], shaping)) : shapeOf(child, shaping));
  });
  if (ts.isClassLike(node)) children.push(list(node.members.map((member) => definitionShape(member, shaping))));
  const { text = '', operator = '' } = node as { text?: string; operator?: number };
  return { label: `${ts.SyntaxKind[node.kind]} ${text}${operator}`, children, node };
}

function blockShapes(statements: readonly ts.Statement[], shaping: Shaping): Shape[] {
  const shapes = statements.flatMap((statement) => statementShapes(statement, shaping));
  // A wait for an element may go where an assertion follows. One for a text is an assertion itself.
  return shapes.map((shape, index) => {
    const wait = shape.children[0]?.claim?.isExpect === false ? shape.children[0].children[0]?.slot : undefined;
    const isFollowed = () =>
      shapes.slice(index + 1).some((later) => shapesIn(later).some(({ claim }) => claim?.isExpect));
    const isIdle = wait && !wait.chains.some((chain) => /getByText|[tT]ext[=:(]/.test(sourceOf(chain))) && isFollowed();
    return isIdle ? { ...shape, mayBeRemoved: shape.mayBeAdded } : shape;
  });
}

function statementShapes(statement: ts.Statement, shaping: Shaping): Shape[] {
  if (isOnlyType(statement) || ts.isEmptyStatement(statement)) return [];
  // The names that an import gives are looked up where they are used. New modules are refused elsewhere.
  if (ts.isImportDeclaration(statement) && statement.importClause) return [];
  if (ts.isFunctionDeclaration(statement)) return [definitionShape(statement, shaping)];
  if (ts.isVariableStatement(statement) && !(statement.declarationList.flags & ts.NodeFlags.Using))
    return statement.declarationList.declarations.flatMap((declaration) => variableShapes(declaration, shaping));
  return ts.isExpressionStatement(statement)
    ? stepShapes(statement.expression, shaping)
    : [shapeOf(statement, shaping)];
}

function variableShapes(declaration: ts.VariableDeclaration, shaping: Shaping): Shape[] {
  const { values, args } = shaping;
  const { initializer, name } = declaration;
  const [use, ...moreUses] = values.names.usesOf(declaration);
  if (!initializer || !ts.isIdentifier(name) || isShared(declaration)) return [definitionShape(declaration, shaping)];
  if (!use && !functionIn(declaration))
    return values.valueOf(initializer, args) ? [] : stepShapes(initializer, shaping);
  const around = use && ts.findAncestor(use, (node) => assertionIn(node, values, args) !== undefined);
  if (
    use &&
    around &&
    readJustBefore(use, values) &&
    assertionIn(around, values, args)?.isReadOnce &&
    use.parent.getText().startsWith(`expect(${use.text}`)
  )
    return [];
  const isOnlyAwaited =
    use && moreUses.length === 0 && ts.isAwaitExpression(use.parent) && ts.isExpressionStatement(use.parent.parent);
  const shape = definitionShape(declaration, shaping);
  return [isOnlyAwaited && awaitsEvent(initializer, shaping) ? { ...shape, mayBeAdded: always } : shape];
}

function stepShapes(expression: ts.Expression, shaping: Shaping, isAwaited = false): Shape[] {
  const { values, args } = shaping;
  const [written, node] = [bare(expression), unawaited(expression)];
  const call = methodCall(node);
  if (isAssignment(node) && (assignedMember(node) || ts.isIdentifier(node.left)))
    return [definitionShape(node, shaping)];
  if (isPause(node, shaping)) return [];
  const [first] = call?.args ?? [];
  if (
    written !== node &&
    node.getText().startsWith('Promise.all(') &&
    first &&
    ts.isArrayLiteralExpression(first) &&
    call?.args.length === 1
  )
    return first.elements.flatMap((element) => stepShapes(element, shaping, true));
  const retried = written !== node ? retriedAssertions(node, shaping) : undefined;
  if (retried) return retried;

  const inner = shapeOf(expression, shaping);
  const shape = isAwaited && inner.label !== 'await' ? { label: 'await', children: [inner], node } : inner;
  const [promised] = ts.isIdentifier(node) ? values.names.definitionsOf(node).map(initializerOf) : [];
  const assertion = assertionIn(node, values, args);
  const isPlainAssertion =
    assertion &&
    MATCHERS.has(assertion.matcher) &&
    shape.children[0]?.label === 'assertion of imported' &&
    (assertion.target ?? isPath(assertion.subject)) &&
    [...assertion.expected, ...assertion.extras].every((one) => values.valueOf(one, args));
  const onlyLooks = isPlainAssertion || awaitsEvent(promised ?? node, shaping);
  return [shape.label === 'await' && onlyLooks ? { ...shape, mayBeAdded: always } : shape];
}

/** `await expect(async () => { ... }).toPass()` around nothing but assertions is those assertions, waited for. */
function retriedAssertions(node: ts.Expression, shaping: Shaping): Shape[] | undefined {
  const {
    matcher,
    subject,
    isNegated,
    manner,
    expected = [],
    extras = [],
  } = assertionIn(node, shaping.values, shaping.args) ?? {};
  if (
    matcher !== 'toPass' ||
    isNegated ||
    manner?.length ||
    !subject ||
    !ts.isArrowFunction(subject) ||
    subject.parameters.length > 0
  )
    return undefined;
  if (![...expected, ...extras].every((one) => shaping.values.valueOf(one, shaping.args))) return undefined;
  const shapes = ts.isBlock(subject.body)
    ? blockShapes(subject.body.statements, shaping)
    : stepShapes(subject.body, shaping, true);
  return shapes.every((shape) => shape.claim ?? shape.children[0]?.claim) ? shapes : undefined;
}

function isPause(node: ts.Expression, shaping: Shaping): boolean {
  const call = methodCall(node);
  if (!call || ![call.receiver, ...call.args].every((one) => shaping.values.valueOf(one, shaping.args))) return false;
  const name = `${call.receiver.getText()}.${call.method}`;
  const isOnlyTiming = (arg: ts.Expression) =>
    ts.isObjectLiteralExpression(arg) && arg.properties.every((one) => isTiming(one, shaping));
  return (
    (PAUSES.has(call.method) && shaping.values.names.membersNamed(call.method).length === 0) ||
    /^(test|testInfo)\.(setTimeout|slow)$/.test(name) ||
    (/^test\.(use|describe\.configure)$/.test(name) && call.args.every(isOnlyTiming))
  );
}

function awaitsEvent(node: ts.Expression, { values, args }: Shaping): boolean {
  const call = methodCall(unawaited(node));
  const onlyReads = (part: ts.Node) =>
    ts.isCallExpression(part)
      ? READS_RESPONSE.test(methodCall(part)?.method ?? '')
      : ts.isBinaryExpression(part)
        ? /^([=!]==?|&&|\|\||<|>)$/.test(part.operatorToken.getText())
        : ts.isToken(part) ||
          ts.isPropertyAccessExpression(part) ||
          ts.isParenthesizedExpression(part) ||
          ts.isParameter(part);
  const isHarmless = (arg: ts.Expression) =>
    ts.isArrowFunction(arg) ? descendantsOf(arg).slice(1).every(onlyReads) : values.valueOf(arg, args);
  return Boolean(call && AWAITS_EVENT.has(call.method) && isPath(call.receiver) && call.args.every(isHarmless));
}

/** A constant or a locator counts where it is used. Its definition may then come, go and change. */
function definitionShape(node: ts.Node, shaping: Shaping): Shape {
  const { values, args, pinned } = shaping;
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
  if (!isPlain || !(isLocator || isData || isEmptyDeclaration(node))) return shape;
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

function isShared(node: ts.Node): boolean {
  const isLocal = ts.isVariableDeclaration(node) || ts.isFunctionDeclaration(node);
  return !isLocal || Boolean(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export);
}

function isOnlyType(node: ts.Node): boolean {
  const isHarmlessModifier =
    ts.isModifier(node) && /^(async|readonly|public|private|protected|override)$/.test(node.getText());
  const isType = ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node);
  return (
    isType ||
    isHarmlessModifier ||
    ts.isTypeParameterDeclaration(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node)
  );
}

function isIdleFixture(node: ts.Node, { values }: Shaping): boolean {
  if (!ts.isBindingElement(node) || !ts.isParameter(node.parent.parent) || node.initializer || node.propertyName)
    return false;
  return IDLE_FIXTURES.includes(node.name.getText()) && values.names.usesOf(node).length === 0;
}

// The shape of a file: which statements and members must stay, and which may come and go.
import ts from 'typescript';
import { COMPARES, MATCHERS } from './api.js';
import { assertionIn, readJustBefore } from './assertion.js';
import { sourceOf, type Value } from './chain.js';
import { functionIn, initializerOf, isPath } from './declarations.js';
import { definitionShape, isShared } from './definitions.js';
import { expressionShape, pin, type Shaping } from './expressions.js';
import {
  assignedMember,
  bare,
  isAssignment,
  methodCall,
  NO_ARGS,
  requiresPlaywright,
  unawaited,
  type Names,
} from './names.js';
import { shapesIn, type Shape } from './shape.js';
import { sleepsIn } from './sleeps.js';
import { Values } from './values.js';
import { awaitsEvent, callsWaitingHelper, isPause } from './waits.js';

/** Any other fixture may do things just by being named. */
const IDLE_FIXTURES = ['page', 'context', 'browser', 'browserName', 'request', 'baseURL'];
const always = () => true;

/** The shape of each file, by its path. `original` is the same files before the edit. */
export function shapesOf(names: Names, original: Names): Map<string, Shape> {
  const isNewName = (name: string) => !original.files.some(({ text }) => text.split(/[^\p{L}\d_$]+/u).includes(name));
  const shaping: Shaping = {
    values: new Values(names),
    args: NO_ARGS,
    depth: 0,
    pinned: new Set(),
    shapeOf,
    isNewName,
  };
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
  const sleeps: Value[] = [];
  const shapes = statements.flatMap((statement) => {
    const [first, ...more] = statementShapes(statement, shaping);
    if (first) return [{ ...first, sleeps: [...sleeps.splice(0), ...(first.sleeps ?? [])] }, ...more];
    sleeps.push(...sleepsIn(statement, shaping));
    return [];
  });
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
  if (requiresPlaywright(declaration)) {
    pin((initializer as ts.CallExpression).expression, shaping);
    return [];
  }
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
    (MATCHERS.has(assertion.matcher) || COMPARES.test(assertion.matcher)) &&
    (shape.label === 'await' ? shape.children[0] : shape)?.label === 'assertion of imported' &&
    (assertion.target ?? (isPath(assertion.subject) && !assertion.manner.includes('poll'))) &&
    [...assertion.expected, ...assertion.extras].every((one) => values.valueOf(one, args));
  if (isPlainAssertion && COMPARES.test(assertion.matcher)) return [{ ...shape, mayBeAdded: always }];
  const onlyLooks = isPlainAssertion || awaitsEvent(promised ?? node, shaping) || callsWaitingHelper(node, shaping);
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
  if (ts.isParameter(node))
    return (
      /^testInfo(:[\w\s]+)?$/.test(node.getText()) &&
      node.parent.parameters[1] === node &&
      ts.isCallExpression(node.parent.parent)
    );
  if (!ts.isBindingElement(node) || !ts.isParameter(node.parent.parent) || node.initializer || node.propertyName)
    return false;
  return IDLE_FIXTURES.includes(node.name.getText()) && values.names.usesOf(node).length === 0;
}

// What each name in a spec and its page objects stands for.
import ts from 'typescript';

/** The text of each file, by its full path. */
export type Sources = ReadonlyMap<string, string>;

/** An expression, and the arguments of the calls through which it was reached. */
export interface Bound {
  node: ts.Expression;
  args: Args;
}
export type Args = ReadonlyMap<ts.Node, Bound>;
export const NO_ARGS: Args = new Map();

export type Reference = ts.Identifier | ts.PropertyAccessExpression;

export class Names {
  readonly files: ts.SourceFile[];
  readonly syntaxErrors: readonly ts.DiagnosticWithLocation[];
  private readonly checker: ts.TypeChecker;
  /** Members of classes and of object literals, and assignments to `this`. */
  private readonly members = new Map<string, ts.Node[]>();
  private readonly uses = new Map<ts.Node, ts.Identifier[]>();

  constructor(sources: Sources, { paths, baseUrl, pathsBasePath }: ts.CompilerOptions = {}) {
    const texts = new Map([...sources].map(([path, text]) => [path.replaceAll('\\', '/'), text]));
    const options = {
      paths,
      baseUrl,
      pathsBasePath,
      allowJs: true,
      noLib: true,
      types: [],
      noEmit: true,
      module: ts.ModuleKind.Preserve,
    };
    const program = ts.createProgram([...texts.keys()], options, {
      ...ts.createCompilerHost(options),
      fileExists: (path) => texts.has(path),
      directoryExists: () => true,
      readFile: (path) => texts.get(path),
      realpath: (path) => path,
      getSourceFile: (path, version) => ts.createSourceFile(path, texts.get(path) ?? '', version, true),
    });
    this.files = [...texts.keys()].flatMap((path) => program.getSourceFile(path) ?? []);
    this.syntaxErrors = program.getSyntacticDiagnostics();
    this.checker = program.getTypeChecker();
    for (const node of this.files.flatMap(descendantsOf)) this.index(node);
  }

  /** Every place that may give the name its value. Where the types do not tell, each member of that name. */
  definitionsOf(reference: Reference): ts.Node[] {
    if (ts.isIdentifier(reference)) {
      const declared = this.declarationsOf(reference);
      const assigned = declared.flatMap((one) => this.usesOf(one)).filter(isWrittenTo);
      return [...declared, ...assigned.map(({ parent }) => parent)];
    }
    const [declared, named] = [this.declarationsOf(reference.name), this.membersNamed(reference.name.text)];
    const owners = declared.map(ownerOf);
    if (declared.length === 0) return named.filter((member) => !isArgument(member.parent));
    // A subclass may override it.
    const rivals = named.filter((member) => {
      const owner = ownerOf(member);
      return owners.includes(owner) || (owner && ts.isClassLike(owner) && owner.heritageClauses);
    });
    return [...new Set([...declared.map((one) => (ts.isPropertyAccessExpression(one) ? one.parent : one)), ...rivals])];
  }

  /** The types say what it is. */
  isDeclared(reference: Reference): boolean {
    return this.declarationsOf(ts.isIdentifier(reference) ? reference : reference.name).length > 0;
  }

  membersNamed(name: string): ts.Node[] {
    return this.members.get(name) ?? [];
  }

  usesOf(declaration: ts.Node): ts.Identifier[] {
    return this.uses.get(declaration) ?? [];
  }

  /** As `module#name`, if the name is imported. */
  importOf(name: ts.Identifier): string | undefined {
    const declaration = this.symbolOf(name)?.declarations?.[0];
    if (declaration && ts.isBindingElement(declaration) && requiresPlaywright(declaration.parent.parent))
      return `@playwright/test#${(declaration.propertyName ?? declaration.name).getText()}`;
    const statement = declaration && ts.findAncestor(declaration, ts.isImportDeclaration);
    if (!declaration || !statement) return undefined;
    const imported = ts.isImportSpecifier(declaration)
      ? (declaration.propertyName ?? declaration.name).text
      : ts.SyntaxKind[declaration.kind];
    return `${(statement.moduleSpecifier as ts.StringLiteral).text}#${imported}`;
  }

  private symbolOf(name: ts.MemberName): ts.Symbol | undefined {
    return ts.isShorthandPropertyAssignment(name.parent)
      ? this.checker.getShorthandAssignmentValueSymbol(name.parent)
      : this.checker.getSymbolAtLocation(name);
  }

  private declarationsOf(name: ts.MemberName): ts.Node[] {
    const symbol = this.symbolOf(name);
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    return (target?.declarations ?? []).filter((one) => !ts.isTypeElement(one) || ts.isAccessor(one));
  }

  private index(node: ts.Node): void {
    const add = <Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item) =>
      map.set(key, [...(map.get(key) ?? []), item]);
    const name = ts.isClassElement(node) || ts.isObjectLiteralElement(node) ? node.name : assignedMember(node)?.name;
    if (name && !ts.isComputedPropertyName(name)) add(this.members, (name as ts.Identifier).text, node);
    if (ts.isIdentifier(node) && isUse(node))
      for (const declaration of this.declarationsOf(node)) add(this.uses, declaration, node);
  }
}

/** `const { test, expect } = require('@playwright/test')`, which is an import by another name. */
export function requiresPlaywright(node: ts.Node): boolean {
  return (
    ts.isVariableDeclaration(node) &&
    ts.isSourceFile(node.parent.parent.parent) &&
    /^const\{[\w,:]*\}=require\(['"]@playwright\/test['"]\)$/.test(node.parent.getText().replace(/\s/g, ''))
  );
}

export function descendantsOf(root: ts.Node): ts.Node[] {
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node): void => (nodes.push(node), void ts.forEachChild(node, visit));
  visit(root);
  return nodes;
}

/** Without brackets and type assertions, which change nothing when it runs. */
export function bare(node: ts.Expression): ts.Expression {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return isWrapper ? bare(node.expression) : node;
}

export function unawaited(node: ts.Expression): ts.Expression {
  const inner = bare(node);
  return ts.isAwaitExpression(inner) ? unawaited(inner.expression) : inner;
}

/** `receiver.method(...args)` */
export function methodCall(
  node: ts.Node,
): { receiver: ts.Expression; method: string; args: readonly ts.Expression[] } | undefined {
  if (!ts.isCallExpression(node) || node.questionDotToken) return undefined;
  const callee = bare(node.expression);
  if (!ts.isPropertyAccessExpression(callee)) return undefined;
  return { receiver: bare(callee.expression), method: callee.name.text, args: node.arguments };
}

export function isReference(node: ts.Node): node is Reference {
  return ts.isIdentifier(node) || ts.isPropertyAccessExpression(node);
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

export function assignedMember(node: ts.Node): ts.PropertyAccessExpression | undefined {
  const target = isAssignment(node) ? node.left : undefined;
  return target && ts.isPropertyAccessExpression(target) && target.expression.kind === ts.SyntaxKind.ThisKeyword
    ? target
    : undefined;
}

export function isArgument(node: ts.Node): boolean {
  const outer = ts.findAncestor(
    node,
    (one) => !ts.isObjectLiteralExpression(one) && !ts.isPropertyAssignment(one) && !ts.isArrayLiteralExpression(one),
  );
  return outer !== undefined && outer !== node && (ts.isCallExpression(outer) || ts.isNewExpression(outer));
}

function ownerOf(member: ts.Node): ts.Node | undefined {
  return ts.isObjectLiteralExpression(member.parent) ? member.parent : ts.findAncestor(member, ts.isClassLike);
}

/** Not the name in a declaration, nor a property's. */
export function isUse(name: ts.Identifier): boolean {
  const parent = name.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node };
  return ts.isShorthandPropertyAssignment(parent) || (parent.name !== name && parent.propertyName !== name);
}

function isWrittenTo(name: ts.Identifier): boolean {
  const { parent } = name;
  if (ts.isPostfixUnaryExpression(parent) || ts.isPrefixUnaryExpression(parent))
    return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
  if (!ts.isBinaryExpression(parent) || parent.left !== name) return false;
  return (
    parent.operatorToken.kind >= ts.SyntaxKind.FirstAssignment &&
    parent.operatorToken.kind <= ts.SyntaxKind.LastAssignment
  );
}
